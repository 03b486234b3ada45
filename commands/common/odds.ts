import type { Dice } from '../../src/rules/dice.ts';
import { Scene } from '../../src/rules/scene.ts';
import type { Character, Ruleset } from '../../src/rules/state.ts';
import type { Action, Caller } from '../../src/table/action.ts';
import { actor, usualAim } from '../../src/table/characters.ts';
import { omit } from '../../src/table/input/call.ts';
import type { Content } from '../../src/table/reply/content.ts';
import { button, pinned } from './buttons.ts';
import { bar, percent, sections } from './phrases.ts';

export interface Supposition<R extends Ruleset, Choices> {
  who: Character<R>;
  /** Without one, either none was named or its numbers are `hidden`. */
  target?: Character<R>;
  hidden: boolean;
  /** The actor's events, had they this sheet and these dice. */
  play(sheet: R['sheet'], choices: Choices, dice: Dice): R['event'][];
}

/** Resolves the real action, on the user's view of the game. So a player's odds cannot give an NPC's numbers away. */
export function supposing<R extends Ruleset, Choices>(
  caller: Caller<R>,
  { resolve }: Action<R, Choices>,
): Supposition<R, Choices> {
  const { view, userId } = caller;
  const who = actor(caller);
  const { targetId = who.id } = usualAim(caller);
  const target = view.characters.find(({ id }) => id === targetId && id !== who.id);
  return {
    ...{ who, target, hidden: !target && targetId !== who.id },
    play(sheet, choices, dice) {
      const state = { ...view, characters: [{ ...who, sheet }, ...(target ? [target] : [])] };
      const intent = { userId, actorId: who.id, targetId: target?.id, secret: false, choices, reactions: [] };
      const { events } = Scene.resolve(view.system.mechanics, resolve, state, intent, ({ sides, purpose }) =>
        dice.roll(sides, purpose),
      );
      return events.get(who.id) ?? [];
    },
  };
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
  const caveat = hidden ? ['The target is an NPC, so its resistance is left out.'] : [];
  return {
    card: { title, tone: 'info', lines: sections(caveat, lines), footer: 'Exact chances. No die was drawn.' },
    events: [{ type: 'odds', ...odds }],
    buttons: pinned(who, [button('Roll it', 'activate', omit(call.options, 'for', 'character'), { style: 'primary' })]),
  };
}
