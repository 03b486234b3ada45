import type { z } from 'zod';
import { cancelButton, rollButton } from '#commands/decisions/roll';
import { readButton } from '#commands/lib/buttons';
import { aimCheck } from '#commands/lib/checks';
import { COMMANDS } from '#commands/lib/declarations';
import { inRole, nameList, rollOptions } from '#commands/lib/options';
import { noteLines } from '#commands/lib/phrases';
import { plain, several } from '#commands/lib/suggestions';
import { actingFor } from '#commands/lib/turn-checks';
import { checkedSkill, score } from '#commands/lib/verbs';
import { askToRoll } from '#rules/asking';
import type { Scene } from '#rules/scene';
import { type Character, isHidden, isNpc, type Ruleset } from '#rules/state';
import { actionCommand, actors, type Caller, type GameCommand, groupAim, requireGm, targetsOf, typedAs } from '#table';
import { listNames, lookUp, meansParty, named, namedAmong, namesIn, Refusal } from '#text';

// The GM asks for a check, and each player answers with one tap.

const party = several(({ view }) => [...plain('the party'), ...view.characters.filter((one) => !isNpc(one))]);
export const askOption = nameList('cast', 'GM: ask these characters, or the party, to roll it with a button', party);

/** Leaves out the characters who are away, unless the GM has named them one by one. */
function presentAmong(caller: Caller): Character[] {
  const { known } = caller.view;
  const names = namesIn(known, typedAs(caller, 'actor') ?? '');
  const singled = names.filter((name) => named(known, name) || !meansParty(name));
  if (singled.length === names.length) return actors(caller);
  const search = { what: 'character here' };
  const byName = singled.flatMap((name) => namedAmong(known, name, () => lookUp(known, name, search)));
  const present = actors(caller).filter(({ id, away }) => !away || byName.some((one) => one.id === id));
  if (present.length === 0) throw new Refusal('Everyone in the party is away. Name those whom you want in ask:.');
  return present;
}

/**
 * Defines the command that asks players to roll. `circumstances` are the game's extra /check options.
 * `able` must add an event to each actor who lacks a required skill, so that the card can name them.
 */
export function askCommand<R extends Ruleset>(
  circumstances: z.ZodRawShape,
  able: (scene: Scene<R>, skill: string | undefined) => void,
): GameCommand<R> {
  const { note, secret } = rollOptions;
  const options = { skill: checkedSkill, score, ask: inRole('actor', askOption), note, secret };
  return actionCommand<typeof options, R>({
    ...COMMANDS.ask,
    gmOnly: true,
    options: { ...circumstances, ...options },
    asksForRoll: true,
    isSealed: ({ secret, note }) => secret === true && note !== undefined,
    aim(caller, choices) {
      const aim = { ...aimCheck(caller, choices), ...groupAim(actingFor(caller, presentAmong(caller))) };
      const npc = actors(caller).find(isNpc);
      if (npc) throw new Refusal(`${npc.name} has no player to ask. Roll for an NPC with character:.`);
      const advice = 'Leave out target:, and give its number yourself.';
      if (targetsOf(caller).some(isHidden)) throw new Refusal(`Players cannot aim a roll at a hidden NPC. ${advice}`);
      return aim;
    },
    resolve(scene, { choices, entry }) {
      able(scene, choices.skill);
      askToRoll(scene, entry);
    },
    // The card leaves out the difficulty, which each player learns from their own roll.
    tell(view, telling) {
      const { skill = 'a check', note, secret } = view.choices;
      const unable = view.changes.filter(({ events }) => events.length > 0).map(({ character }) => character);
      const lines = [
        ...(secret ? [] : noteLines(note)),
        `For ${listNames(view.actors)}${secret ? ', in secret' : ''}.`,
        ...(unable.length > 0 ? [`${listNames(unable)} cannot try it without the skill.`] : []),
      ];
      const entry = view.own.character.asked?.at(-1) ?? telling.entry;
      return {
        card: { title: `The GM asks for ${skill}`, tone: 'info', lines },
        buttons: [rollButton(entry), ...(note && secret ? [readButton(telling.entry)] : []), cancelButton(entry)],
      };
    },
  });
}

/** Wraps a game's /check, so that with `ask:` it asks players to roll and rolls nothing itself. */
export function withAsking<R extends Ruleset>(check: GameCommand<R>): GameCommand<R> {
  return {
    ...check,
    run(context) {
      const { options } = context.call;
      if (typedAs(context, 'cast') === undefined) return check.run(context);
      requireGm(context.userId, context.view.gms, 'ask for a roll');
      const specs = context.specsOf(COMMANDS.ask.name);
      const stray = Object.keys(options).find((name) => !specs.some((spec) => spec.name === name));
      if (stray) throw new Refusal(`An asked roll is made by its player, and is no turn. Leave out ${stray}: or ask:.`);
      return context.performInstead({ command: COMMANDS.ask.name, options });
    },
  };
}
