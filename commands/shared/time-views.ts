import { listNames } from '../../src/table/input/lookup.ts';
import type { Button } from '../../src/table/reply/button.ts';
import { bold } from '../../src/table/reply/markup.ts';
import type { Outcome, View } from '../../src/table/reply/outcome.ts';
import { toldTwice } from '../../src/table/reply/outcome.ts';
import { type Character, isNpc } from '../../src/table/state.ts';
import type { Turn } from '../../src/table/turn.ts';
import { button, chancesIn, spendButtons, undoButton } from '../common/buttons.ts';
import { eventsOf, type Part, roundsPlayed, spendsOf, standing } from '../common/part.ts';
import { duration, sections } from '../common/phrases.ts';

const MOST_SPENDS = 10;

/** Stale once the clock has moved, so a double tap or a second GM moves it only once. */
function timeButton(label: string, options: Button['call']['options'] = {}): Button {
  return button(label, 'time', options, { watch: ['clock'], reuse: 'always' });
}

export const END_ROUND: Button = { ...timeButton('End round'), style: 'primary', newRow: true };
export const ONE_MINUTE = timeButton('+1 minute', { for: '1m' });
export const CATCH_UP = timeButton('Catch up', { for: 'catch-up' });

function isNews(turn: Turn, { character, sheet, events }: Part): boolean {
  const { condition } = turn.system.wording;
  return events.length > 0 || condition(sheet).join() !== condition(character.sheet).join();
}

function view(
  turn: Turn,
  title: string,
  moved: readonly Part[],
  remarks: string[],
  sees: (character: Character) => boolean,
): View {
  const { clock, characters } = turn.state;
  const start = (turn.draft.redone?.base ?? turn.before).clock;
  const { mechanics, wording } = turn.system;
  const parts = moved.filter((part) => sees(part.character) && isNews(turn, part));
  const news = parts.map(({ character, sheet, events }) => [
    [bold(character.name), ...wording.narrate(events), ...standing(turn, sheet, character.sheet)].join('\n'),
  ]);
  const ahead = characters.filter((character) => sees(character) && !character.away && character.sheet.time > clock);
  const leads = ahead.map(({ name, sheet }) => ({
    name: `${name} by ${duration((sheet.time - clock) / mechanics.roundSeconds, mechanics.roundSeconds)}`,
  }));
  turn.mention(...ahead);
  const lines = sections(
    ...(news.length > 0 ? news : [['Nothing fell due.']]),
    ahead.length > 0 ? [`Ahead of the scene: ${listNames(leads)}.`] : [],
    remarks,
  );

  const remedies = spendsOf(turn, parts).filter(({ could }) => could === 'remedy' || could === 'rescue');
  const onward = ahead.length > 0 ? [CATCH_UP, timeButton('Sync', { sync: true })] : [];
  const tone = parts.some(({ events }) => wording.harmed(events)) ? 'harm' : 'info';
  return {
    card: {
      title,
      tone,
      lines,
      footer: `${roundsPlayed(turn, start, clock)}${clock > start ? ' played' : ''}`,
    },
    events: eventsOf(parts),
    buttons: [
      ...spendButtons(turn, remedies.slice(0, MOST_SPENDS)),
      END_ROUND,
      ONE_MINUTE,
      ...onward,
      undoButton(turn.number),
    ],
  };
}

/** One message for the party. The GM gets a second only if an NPC has news. */
export function tellTime(turn: Turn, title: string, moved: readonly Part[], remarks: string[]): Outcome {
  const truth = view(turn, title, moved, remarks, () => true);
  const veiled = view(turn, title, moved, remarks, (character) => !isNpc(character));
  return {
    ...toldTwice(truth, veiled),
    chances: chancesIn(spendsOf(turn, moved)),
  };
}
