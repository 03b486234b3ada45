import { gameCommand } from '../../src/table/input/command.ts';
import { bold, messageLink } from '../../src/table/reply/markup.ts';
import { withdrawButton } from '../lib/kept.ts';
import { joined, listedTitle, sections } from '../lib/phrases.ts';
import { onWhom, standing } from '../lib/standing.ts';
import { awaitedNames, groupedNames, stageTitle, turnButtons } from '../lib/turn-cards.ts';
import { awaitedOf } from '../lib/turns.ts';
import { readButton } from './whisper.ts';

const MOST_LISTED = 20;
const MOST_TO_READ = 5;

export const recap = gameCommand({
  name: 'recap',
  description: 'See what has happened since you last acted, and what is awaited of you',
  examples: ['/recap'],
  audience: 'user',
  options: {},
  run(context) {
    const { view, log, userId } = context;
    const { entries, more } = log.missed(MOST_LISTED);
    const story = entries.map(({ number, card, link }) =>
      joined(`${bold(number)} ${listedTitle(card, 90)}`, link && messageLink(link)),
    );
    const own = view.characters.filter(({ owner }) => owner === userId);
    const kept = own.filter(({ id }) => context.kept().includes(id));
    const awaited = awaitedOf(context);
    const turn =
      view.fight &&
      `${stageTitle(view.fight)}. ${awaited.length > 0 ? bold(`It is your turn, as ${groupedNames(awaited)}.`) : `Waiting for ${awaitedNames(view.fight)}.`}`;
    const lines = sections(
      [turn ?? 'Nothing is awaited of you.', ...kept.map(({ name }) => `A command is kept for ${name}’s turn.`)],
      story.length > 0
        ? [...(more ? ['/log has what came before these.'] : []), ...story]
        : ['Nothing has happened since.'],
      ...own.map((who) => [
        [joined(bold(who.name), who.away && 'away'), ...standing(view, who.sheet, undefined, onWhom(view))].join('\n'),
      ]),
    );
    const unread = entries.filter(({ readable }) => readable).slice(-MOST_TO_READ);
    const buttons = [
      ...unread.map(({ number }) => ({ ...readButton(number, `Read (${number})`), style: undefined })),
      ...kept.slice(0, 1).map(withdrawButton),
      ...(view.fight && (awaited.length > 0 || context.isGm) ? turnButtons(view.fight) : []).filter(
        ({ call }) => context.isGm || call.command !== 'fight next',
      ),
    ];
    return { card: { title: 'Since you last acted', tone: 'info', lines }, buttons };
  },
});
