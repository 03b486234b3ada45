import { rollsAsked } from '#commands/character/ask';
import { reactionButton, readButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { withdrawButton } from '#commands/lib/kept-commands';
import { text } from '#commands/lib/options';
import { firstOf, joined, listedTitle } from '#commands/lib/phrases';
import { healthSentences, onWhom, stateLines } from '#commands/lib/state-lines';
import { spans } from '#commands/lib/suggestions';
import { awaitedNames, groupedNames, stageTitle, TURN_ALONE, turnButtons } from '#commands/lib/turn-cards';
import { answerButton } from '#commands/lib/verb-cards';
import { type Character, isNpc, MOST_ASKED } from '#rules/state';
import { type Button, type Caller, type GameContext, gameCommand, type LogEntry, playable, sections } from '#table';
import { bold, messageLink, quoted, speechIn } from '#text/markup';
import { Refusal } from '#text/refusal';
import { roughSpan, secondsIn } from '#text/span';
import { dismissButton } from './whisper.ts';

const MOST_LISTED = 100;
const MOST_TO_READ = 5;
const REQUESTS_LISTED = 10;
/** Reactions get only some of a card's 25 buttons, to leave room for the recap's other buttons. */
const MOST_REACTIONS = 14;
const REQUESTS_WITH_BUTTONS = 3;
const ROOM_FOR_REQUESTS = 11;
const ENTRIES_WEIGHED = 30;

/** Makes reaction buttons. To save room, reactions that improve a roll are offered for only one entry, the newest. */
export function openReactions(context: GameContext, own: readonly Character[]): Button[] {
  const ids = own.map(({ id }) => id);
  const numbers = own.length > 0 ? context.log.withinReactionTime(ids, ENTRIES_WEIGHED) : [];
  const all = numbers
    .flatMap((entry) => context.openReactions(entry).map((reaction) => ({ entry, ...reaction })))
    .filter(({ characterId, under }) => ids.includes(characterId) && !under)
    .filter(({ offered, could }) => offered || could === 'remedy');
  const urgent = all.filter(({ could }) => could !== 'improve');
  const improvements = all.filter(({ could }) => could === 'improve');
  const newest = improvements.filter(({ entry }) => entry === improvements[0]?.entry);
  return [...urgent, ...newest].map(({ entry, ...reaction }) => {
    const name = own.length > 1 && own.find(({ id }) => id === reaction.characterId)?.name;
    const { realDice } = context.log.get(entry);
    return reactionButton(reaction, { entry, realDice }, name ? `${name}, entry ${entry}` : `entry ${entry}`);
  });
}

interface Part {
  lines: string[];
  buttons: Button[];
}

/** Lists the entries that await the GM's answer. The returned `entries` are those that have their own buttons. */
function requestsOf({ log }: GameContext): Part & { entries: number[] } {
  const all = log.requests();
  const last = all.at(-1);
  if (!last) return { lines: [], buttons: [], entries: [] };
  const listed = all.slice(0, REQUESTS_LISTED);
  const withButtons = all.slice(0, REQUESTS_WITH_BUTTONS);
  const answers = withButtons.flatMap(({ entry, characterId, isWhisper }) => [
    ...(isWhisper ? [readButton(entry, `Read (${entry})`)] : []),
    answerButton({ id: characterId }, entry, `Answer (${entry})`),
  ]);
  const dismissals = [
    ...listed.map(({ entry, card }) => dismissButton(`${entry}: ${card.title}`, { entry })),
    dismissButton('Dismiss all', { entry: last.entry, all: true }),
  ];
  return {
    lines: [
      bold('Waiting for your answer'),
      ...listed.map(({ entry, card }) => `${bold(entry)} ${listedTitle(card, 90)}`),
      ...(all.length > listed.length ? [`…and ${all.length - listed.length} more`] : []),
    ],
    buttons: [...answers, ...dismissals.map((one) => ({ ...one, menu: 'Needs no answer' }))],
    entries: withButtons.map(({ entry }) => entry),
  };
}

function turnOf({ view: { fight }, userId, isGm }: Caller): Part {
  if (!fight) return { lines: [], buttons: [] };
  const own = fight.waiting.filter((one) => one.owner === userId || (isGm && isNpc(one)));
  const duty =
    own.length > 0
      ? `It is your turn, as ${groupedNames(own)}.`
      : isGm && fight.playedOut && 'The round is played out, and waits for you to end it.';
  return {
    lines: [`${stageTitle(fight)}. ${duty ? bold(duty) : `Waiting for ${awaitedNames(fight)}.`}`],
    buttons: turnButtons(fight).filter(({ gmOnly }) => isGm || (duty && !gmOnly)),
  };
}

function awaitedPart(context: GameContext, hasRequests: boolean): Part {
  const { view, userId } = context;
  const turn = turnOf(context);
  const asked = rollsAsked(context, playable(context));
  const askedLines = asked.map(({ line }) => line);
  const kept = view.characters.filter(({ id, owner }) => owner === userId && context.kept().includes(id));
  const reactors = view.characters.filter((one) => one.owner === userId || isNpc(one));
  const room = hasRequests ? MOST_REACTIONS - ROOM_FOR_REQUESTS : MOST_REACTIONS;
  const pending = [...asked.map(({ button }) => button), ...openReactions(context, reactors)].slice(0, room);
  const isIdle = !view.fight && !hasRequests && asked.length === 0;
  return {
    lines: [
      ...(isIdle ? ['Nothing is awaited of you.'] : turn.lines),
      ...firstOf(askedLines, MOST_ASKED),
      ...kept.map(({ name }) => `A command is kept for ${name}’s turn.`),
      ...(pending.length > asked.length ? ['You can still react, with the buttons below.'] : []),
    ],
    buttons: [...kept.slice(0, 1).map(withdrawButton), ...pending, ...turn.buttons],
  };
}

/** The user's characters get a section each. Other players' hurt characters share one section. */
function partySections({ view, userId }: Caller): string[][] {
  const own = view.characters.filter(({ owner }) => owner === userId);
  const blocks = own.map(({ name, away, sheet }) => [
    [joined(bold(name), away && 'away'), ...stateLines(view, sheet, undefined, onWhom(view))].join('\n'),
  ]);
  const hurt = view.known.filter((one) => one.sheet && !isNpc(one) && one.owner !== userId && one.health !== 'unhurt');
  return [...blocks, hurt.length > 0 ? [healthSentences(hurt)] : []];
}

function told({ number, card, link }: LogEntry): string {
  const head = joined(`${bold(number)} ${listedTitle(card, 90)}`, link && messageLink(link));
  return [head, speechIn(card.lines.join('\n')), card.outcome].filter(Boolean).join('\n');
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
    const requests = requestsOf(context);
    const awaited = awaitedPart(context, requests.lines.length > 0);
    const missed = entries.filter(({ number }) => !requests.entries.includes(number));
    const story = missed.filter(({ card }) => card.title !== TURN_ALONE).map(told);
    const earlier = more ? ['/log has what came before these.'] : [];
    const noNews = `Nothing ${requests.entries.length > 0 ? 'else ' : ''}has happened${seconds ? '' : ' since'}.`;
    const news = story.length > 0 ? [...earlier, ...story] : [noNews];
    const unread = missed.filter(({ readable }) => readable).slice(-MOST_TO_READ);
    const readButtons = unread.map(({ number }) => ({ ...readButton(number, `Read (${number})`), style: undefined }));
    const title = seconds ? `The last ${roughSpan(seconds)}` : 'Since you last acted';
    return {
      card: { title, tone: 'info', lines: sections(awaited.lines, requests.lines, ...partySections(context), news) },
      buttons: [...requests.buttons, ...readButtons, ...awaited.buttons],
    };
  },
});
