import { omit } from '../../src/table/input/call.ts';
import type { Outcome } from '../../src/table/reply/outcome.ts';
import { type Character, isNpc } from '../../src/table/state.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import { button, pinned } from './buttons.ts';
import { bar, percent, sections } from './phrases.ts';

/** A player's odds leave an NPC's numbers out, since the chance would give them away. */
export function targetIsHidden<R extends Ruleset>(turn: Turn<R>, target: Character<R> | undefined): boolean {
  return target !== undefined && isNpc(target) && !turn.isGm;
}

export function chanceRow(label: string, chance: number): string {
  return `${bar(chance, 1, 8)} ${percent(chance)} ${label}`;
}

interface Telling {
  title: string;
  lines: string[];
  hidden: boolean;
}

export function oddsOutcome<R extends Ruleset>(
  turn: Turn<R>,
  who: Character<R>,
  { title, lines, hidden }: Telling,
  odds: { success: number },
): Outcome {
  const caveat = hidden ? ['The target is an NPC, so its resistance is left out.'] : [];
  return {
    card: { title, tone: 'info', lines: sections(caveat, lines), footer: 'Exact chances. No die was drawn.' },
    events: [{ type: 'odds', ...odds }],
    buttons: pinned(who, [
      button('Roll it', 'activate', omit(turn.call.options, 'for', 'character'), { style: 'primary' }),
    ]),
    private: true,
  };
}
