import { Scene } from '../../src/rules/scene.ts';
import type { Character, Ruleset } from '../../src/rules/state.ts';
import {
  type Action,
  actor,
  type Caller,
  type Content,
  checkDeadline,
  omit,
  targetsOf,
} from '../../src/table/index.ts';
import { Refusal } from '../../src/text/refusal.ts';
import { button, buttonsForCharacter } from './buttons.ts';
import { bar, percent, sections } from './phrases.ts';

export interface Simulation<R extends Ruleset, Choices> {
  who: Character<R>;
  /** Without one, either none was named or its numbers are `hidden`. */
  target?: Character<R>;
  hidden: boolean;
  /** What would happen, had the actor this sheet and the dice these faces. `own` tells their dice from the target's. */
  play(
    sheet: R['sheet'],
    choices: Choices,
    roll: (sides: number, purpose: string, own: boolean) => number,
  ): { own: R['event'][]; target?: { before: R['sheet']; after: R['sheet']; events: R['event'][] } };
}

/** Resolves the real action, on the user's view of the game. So a player's odds cannot give an NPC's numbers away. */
export function simulate<R extends Ruleset, Choices>(
  caller: Caller<R>,
  { resolve }: Action<R, Choices>,
): Simulation<R, Choices> {
  const { view, userId, number: entry } = caller;
  const who = actor(caller);
  const [aimed, another] = targetsOf(caller).filter(({ id }) => id !== who.id);
  if (!aimed && caller.call.options.power === undefined && caller.call.options.target !== undefined)
    throw new Refusal('Nobody attacks themselves. Name someone else in target:.');
  if (another) throw new Refusal('/odds weighs one target at a time. Name one.');
  const target = view.characters.find(({ id }) => id === aimed?.id);
  return {
    who,
    target,
    hidden: aimed !== undefined && !target,
    play(sheet, choices, roll) {
      checkDeadline();
      const state = { ...view, fight: null, characters: [{ ...who, sheet }, ...(target ? [target] : [])] };
      const intent = {
        userId,
        entry,
        actorId: who.id,
        targetIds: target ? [target.id] : [],
        secret: false,
        choices,
        reactions: [],
      };
      const {
        events,
        targets: [after],
      } = Scene.resolve(view.system.mechanics, resolve, state, intent, ({ sides, purpose, characterId }) =>
        roll(sides, purpose, characterId === who.id),
      );
      return {
        own: events.get(who.id) ?? [],
        target: target && after && { before: target.sheet, after: after.sheet, events: events.get(after.id) ?? [] },
      };
    },
  };
}

/** Whether `/odds` was asked about an attack. `own` are the options that one takes. */
export function asksOfAttack({ call: { options } }: Caller, own: object, activation: object): boolean {
  const attack = options.power === undefined;
  if (attack && options.weapon === undefined && options.target === undefined)
    throw new Refusal('Add power: for a power, or target: for an attack.');
  const stray = Object.keys(options).find((name) => name !== 'character' && !(name in (attack ? own : activation)));
  if (stray)
    throw new Refusal(
      `${stray}: is not for ${attack ? 'an attack' : 'a power'}. Leave it out, or ${attack ? 'add' : 'leave out'} power:.`,
    );
  return attack;
}

export function chanceRow(label: string, chance: number): string {
  return `${bar(chance, 1, 8)} ${percent(chance)} ${label}`;
}

export function oddsCard(
  { call }: Caller,
  { who, hidden }: { who: Character; hidden: boolean },
  title: string,
  lines: string[],
  odds: { success: number },
): Content {
  const caveat = hidden ? ['The target is an NPC, so its resistance and defences are left out.'] : [];
  const command = call.options.power === undefined ? call.options.target && 'attack' : 'activate';
  return {
    card: { title, tone: 'info', lines: sections(caveat, lines) },
    events: [{ type: 'odds', ...odds }],
    buttons: command
      ? buttonsForCharacter(who, [
          button('Roll it', command, omit(call.options, 'for', 'character'), { style: 'primary' }),
        ])
      : [],
  };
}
