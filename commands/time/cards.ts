import { gmUndoButton, reactionButtons } from '#commands/lib/buttons';
import { duration } from '#commands/lib/phrases';
import { changedStateLines, eventsOf, isNews, whoWasHurt } from '#commands/lib/state-lines';
import { type ActionView, type CardContext, type Content, sections } from '#table';
import { listNames } from '#text/lookup';
import { bold } from '#text/markup';
import { CATCH_UP, END_ROUND, ONE_MINUTE, SYNC } from './buttons.ts';

export function newsBlocks(view: ActionView): string[][] {
  const changed = view.changes.filter((change) => isNews(view, change));
  return changed.map((change) => {
    const story = view.system.wording.narrate(change.events);
    return [[bold(change.character.name), ...story, ...changedStateLines(view, change)].join('\n')];
  });
}

function newsCard(view: ActionView, title: string, lines: string[]): Content {
  const changed = view.changes.filter((change) => isNews(view, change));
  const tone = changed.some(({ events }) => events.some(view.system.mechanics.harms)) ? 'harm' : 'info';
  // A player hears of a choice that the bot made for them, while they can still choose otherwise.
  const overruling = view.reactions.filter(({ could }) => could === 'overrule').map(({ characterId }) => characterId);
  const pings = view.characters.flatMap(({ id, owner }) => (owner && overruling.includes(id) ? owner : []));
  return { pings, card: { title, tone, lines, outcome: whoWasHurt(view) }, events: eventsOf(changed) };
}

export function roundCard(view: ActionView, telling: CardContext, title: string, lead: string[] = []): Content {
  const reactions = view.reactions.filter(
    ({ could, beforeActing, kind }) => could !== 'improve' || beforeActing || kind === 'rest',
  );
  return {
    ...newsCard(view, title, sections(lead, ...newsBlocks(view))),
    layout: { lineEach: true },
    buttons: [...reactionButtons({ ...view, reactions }, telling), gmUndoButton(telling.entry)],
  };
}

export function timeCard(view: ActionView, telling: CardContext, title: string): Content {
  const { clock, characters } = view;
  const { roundSeconds } = view.system.mechanics;
  const news = newsBlocks(view);
  const leads = characters
    .filter(({ away, sheet }) => !away && sheet.time - clock >= 60)
    .map(({ name, sheet }) => ({ name: `${name} by ${duration((sheet.time - clock) / roundSeconds, roundSeconds)}` }));
  const lines = sections(
    ...(news.length > 0 ? news : [['Nothing fell due.']]),
    leads.length > 0 ? [`Ahead of the scene: ${listNames(leads)}.`] : [],
  );
  const reactions = view.reactions.filter(
    ({ could }) => could === 'remedy' || could === 'rescue' || could === 'overrule',
  );
  const onward = [END_ROUND, ONE_MINUTE, ...(leads.length > 0 ? [CATCH_UP, SYNC] : [])];
  const buttons = [...reactionButtons({ ...view, reactions }, telling), ...onward, gmUndoButton(telling.entry)];
  return { ...newsCard(view, title, lines), buttons };
}
