import { gmUndoButton, reactionButtons } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { duration } from '#commands/lib/phrases';
import { changedStateLines, eventsOf, isNews, whoWasHurt } from '#commands/lib/state-lines';
import {
  type ActionView,
  type Button,
  button,
  type CardContext,
  type Content,
  sections,
  type TakenBy,
  type View,
} from '#table';
import { listNames } from '#text/lookup';
import { bold } from '#text/markup';

/** Stale once the clock has moved, so a double tap or a second GM moves it only once. */
function timeButton(label: string, options: Partial<TakenBy<typeof COMMANDS.time>> = {}): Button {
  return button(label, COMMANDS.time, options, { watch: ['clock'], reuse: 'always', gmOnly: true, place: 'more' });
}

export const END_ROUND: Button = { ...timeButton('End round'), style: 'primary', newRow: true, place: 'first' };
export const ONE_MINUTE = timeButton('+1 minute', { for: '1m' });
export const EVERYONE_RESTS = timeButton('Everyone rests', { rest: true });
const CATCH_UP = timeButton('Catch up', { for: 'catch-up' });

/** The GM's ways to move the scene on, outside a fight. */
export function sceneButtons({ characters, clock }: View): Button[] {
  const behind = characters.some(({ away, sheet }) => !away && sheet.time > clock);
  return [END_ROUND, ONE_MINUTE, ...(behind ? [CATCH_UP] : []), EVERYONE_RESTS];
}

/** For each character to whom something happened, that and what is new of their state. */
export function newsBlocks(view: ActionView): string[][] {
  return view.changes
    .filter((change) => isNews(view, change))
    .map((change) => [
      [
        bold(change.character.name),
        ...view.system.wording.narrate(change.events),
        ...changedStateLines(view, change),
      ].join('\n'),
    ]);
}

/** A step of a fight. Who is then awaited is added as the entry is recorded. */
export function roundCard(view: ActionView, telling: CardContext, title: string, lead: string[] = []): Content {
  const changed = view.changes.filter((change) => isNews(view, change));
  const reactions = view.reactions.filter(
    ({ could, beforeActing, kind }) => could !== 'improve' || beforeActing || kind === 'rest',
  );
  const harm = changed.some(({ events }) => events.some(view.system.mechanics.harms));
  return {
    card: {
      title,
      tone: harm ? 'harm' : 'info',
      lines: sections(lead, ...newsBlocks(view)),
      outcome: whoWasHurt(view),
    },
    layout: { lineEach: true },
    events: eventsOf(changed),
    buttons: [...reactionButtons({ ...view, reactions }, telling), gmUndoButton(telling.entry)],
  };
}

/** One message for the party. */
export function timeCard(view: ActionView, telling: CardContext, title: string): Content {
  const { clock, characters } = view;
  const { roundSeconds, harms } = view.system.mechanics;
  const changed = view.changes.filter((change) => isNews(view, change));
  const leads = characters
    .filter(({ away, sheet }) => !away && sheet.time - clock >= 60)
    .map(({ name, sheet }) => ({ name: `${name} by ${duration((sheet.time - clock) / roundSeconds, roundSeconds)}` }));
  const lines = sections(
    ...(changed.length > 0 ? newsBlocks(view) : [['Nothing fell due.']]),
    leads.length > 0 ? [`Ahead of the scene: ${listNames(leads)}.`] : [],
  );
  const reactions = view.reactions.filter(({ could }) => could === 'remedy' || could === 'rescue');
  const onward = leads.length > 0 ? [CATCH_UP, timeButton('Sync', { sync: true })] : [];
  return {
    card: {
      title,
      tone: changed.some(({ events }) => events.some(harms)) ? 'harm' : 'info',
      lines,
      outcome: whoWasHurt(view),
    },
    events: eventsOf(changed),
    buttons: [
      ...reactionButtons({ ...view, reactions }, telling),
      END_ROUND,
      ONE_MINUTE,
      ...onward,
      gmUndoButton(telling.entry),
    ],
  };
}
