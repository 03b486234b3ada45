import { byNobodyNamingCast } from '#commands/lib/aims';
import { COMMANDS } from '#commands/lib/declarations';
import { choice, dice, inRole, NAMES_LIMIT, text } from '#commands/lib/options';
import { listOfNames } from '#commands/lib/phrases';
import { fighters, newFighters } from '#commands/lib/suggestions';
import { roundCard } from '#commands/time/cards';
import { enlist, fightersIn, membersNamed } from '#rules/fight/fighters';
import { join } from '#rules/fight/rounds';
import { leave, memberOf, requireFight } from '#rules/fight/turns';
import { isInFight } from '#rules/order-of-play';
import { type Character, isNpc, type Ruleset } from '#rules/state';
import { type ActionView, actionCommand, type CardContext, type Content, type GameCommand, type View } from '#table';
import { Refusal } from '#text';

function movedCard(view: ActionView, telling: CardContext, verb: string, from: View, to: View): Content | undefined {
  const moved = to.fight?.members.filter(({ id }) => !isInFight(from.fight, id)) ?? [];
  if (moved.length === 0) return undefined;
  return roundCard(view, telling, `${listOfNames(moved)} ${verb}${moved.length > 1 ? '' : 's'} the fight`);
}

export type Sides = readonly [players: string, npcs: string];

export function usualSide(sides: Sides | undefined, who: Character): string | undefined {
  return isNpc(who) ? sides?.[1] : sides?.[0];
}

export function addCommand<R extends Ruleset>(sides: Sides | undefined): GameCommand<R> {
  const character = inRole('cast', text('Who: names, a group, or 2 guards', NAMES_LIMIT)).unwrap();
  const side = choice('Their side (default: heroes for a player’s, villains for an NPC)', sides ?? []);
  const options = { character, dice, side };
  return actionCommand<typeof options, R>({
    ...COMMANDS.fightAdd,
    description: 'Bring characters into the fight',
    examples: ['/fight add character:2 guards'],
    gmOnly: true,
    options: sides ? options : ({ character, dice } as typeof options),
    suggest: { character: newFighters(() => true) },
    aim: byNobodyNamingCast,
    resolve(scene, { choices }) {
      requireFight(scene);
      const { side } = choices;
      const ids = fightersIn(scene, choices.character).filter((id) => !memberOf(scene, id));
      if (ids.length === 0) throw new Refusal('They are in the fight already. /status shows who is.');
      for (const who of ids.map((id) => enlist(scene, id, true))) join(scene, who, side ?? usualSide(sides, who));
    },
    tell: (view, telling) => movedCard(view, telling, 'join', view.before, view),
  });
}

export const removeCommand = actionCommand({
  ...COMMANDS.fightRemove,
  description: 'Take characters out of the fight',
  examples: ['/fight remove character:Guard'],
  gmOnly: true,
  options: { character: inRole('cast', text('Who: names with commas, or a group', NAMES_LIMIT)).unwrap() },
  suggest: { character: fighters },
  aim: byNobodyNamingCast,
  resolve(scene, { choices }) {
    for (const { id } of membersNamed(scene, requireFight(scene), choices.character)) leave(scene, id);
  },
  tell: (view, telling) => movedCard(view, telling, 'leave', view, view.before),
});
