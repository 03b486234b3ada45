import { readButton, withdrawButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { openReactions, toldApart } from '#commands/lib/open-reactions';
import { text } from '#commands/lib/options';
import { joined, listedTitle } from '#commands/lib/phrases';
import { healthSentences, onWhom, stateLines } from '#commands/lib/state-lines';
import { spans } from '#commands/lib/suggestions';
import { stageTitle, TURN_ALONE } from '#commands/lib/turn-cards';
import { isNpc } from '#rules/state';
import { type GameContext, gameCommand, optionsIn, type Part, putFirst, sections, withinRoom } from '#table';
import { bold, messageLink, quoted, Refusal, roughSpan, secondsIn, speechIn } from '#text';

const MOST_LISTED = 100;
const MOST_TO_READ = 5;
const DECISIONS_LISTED = 10;

/** The open decisions, and what else the user may still do: withdraw a kept command, or react. */
function awaitedPart(context: GameContext): Part {
  const { view, userId } = context;
  const decisions = context.decisions();
  const ownFirst = putFirst(decisions.all, ({ isMine }) => isMine);
  const { lines, buttons } = decisions.describe(ownFirst, DECISIONS_LISTED);
  const kept = view.characters.filter(({ id, owner }) => owner === userId && context.kept().includes(id));
  const reactions = openReactions(context, buttons);
  return {
    lines: [
      ...(view.fight ? [`${stageTitle(view.fight)}.`] : []),
      ...(view.fight || decisions.mine.length > 0 ? [] : ['Nothing is awaited of you.']),
      ...lines,
      ...kept.map(({ name }) => `The bot will play what you chose for ${name} when their turn comes.`),
      ...(reactions.length > 0 ? ['You can still react, with the buttons below.'] : []),
    ],
    buttons: [...kept.slice(0, 1).map(withdrawButton), ...toldApart([...buttons, ...reactions])],
  };
}

/** The user's characters get a section each. Other players' hurt characters share one section. */
function partySections({ view, userId }: GameContext): string[][] {
  const own = view.characters.filter(({ owner }) => owner === userId);
  const blocks = own.map(({ name, away, sheet }) => [
    [joined(bold(name), away && 'away'), ...stateLines(view, sheet, undefined, onWhom(view))].join('\n'),
  ]);
  const hurt = view.known.filter((one) => one.sheet && !isNpc(one) && one.owner !== userId && one.health !== 'unhurt');
  return [...blocks, hurt.length > 0 ? [healthSentences(view, hurt)] : []];
}

export const recap = gameCommand({
  ...COMMANDS.recap,
  description: 'See what has happened since you last acted, and what is awaited of you',
  examples: ['/recap', '/recap for:1 week'],
  audience: 'user',
  options: { for: text('How far back in real time, such as 3h or 1 week (default: since you last acted)') },
  suggest: { for: spans('3h', '1d', '1 week') },
  run(context, { for: span }) {
    const seconds = span === undefined ? undefined : secondsIn(span, Number.NaN);
    if (span !== undefined && !(Number(seconds) > 0))
      throw new Refusal(`${quoted(span)} is not a span of real time. Write it as 3h, 2 days or 1 week.`);
    const { entries, more } = context.log.missed(MOST_LISTED, seconds);
    const awaited = awaitedPart(context);
    // An entry that has an **Answer** button is listed among the decisions already.
    const answerable = awaited.buttons.map(({ call }) => optionsIn(COMMANDS.answer, call).about);
    const missed = entries.filter(({ number }) => !answerable.includes(number));
    const story = missed.flatMap(({ number, card, link }) => {
      if (card.title === TURN_ALONE) return [];
      const head = joined(`${bold(number)} ${listedTitle(card, 90)}`, link && messageLink(link));
      return [head, speechIn(card.lines.join('\n')), card.outcome].filter(Boolean).join('\n');
    });
    const earlier = more ? ['/log has what came before these.'] : [];
    const noNews = `Nothing ${missed.length < entries.length ? 'else ' : ''}has happened${seconds ? '' : ' since'}.`;
    const news = story.length > 0 ? [...earlier, ...story] : [noNews];
    const unread = missed.filter(({ readable }) => readable).slice(-MOST_TO_READ);
    const readButtons = unread.map(({ number }) => ({ ...readButton(number, `Read (${number})`), style: undefined }));
    const title = seconds ? `The last ${roughSpan(seconds)}` : 'Since you last acted';
    return {
      card: { title, tone: 'info', lines: sections(awaited.lines, ...partySections(context), news) },
      buttons: withinRoom([...awaited.buttons, ...readButtons]),
      listsDecisions: true,
    };
  },
});
