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
/** With the others, these fill Discord's 25 buttons. A GM's requests take six, and a row for their menu. */
const [MOST_REACTIONS, REQUESTS_WITH_BUTTONS, ROOM_FOR_REQUESTS] = [14, 3, 11];
const ENTRIES_WEIGHED = 30;

/** A mere improvement is offered only on the newest entry, or every roll of two rounds would have its buttons. */
export function openReactions(context: GameContext, own: readonly Character[]): Button[] {
  const ids = own.map(({ id }) => id);
  const numbers = own.length > 0 ? context.log.withinReactionTime(ids, ENTRIES_WEIGHED) : [];
  const all = numbers.flatMap((entry) =>
    context
      .openReactions(entry)
      .filter(
        ({ characterId, offered, under, could }) =>
          (offered || could === 'remedy') && !under && ids.includes(characterId),
      )
      .map((reaction) => ({ entry, reaction })),
  );
  const newest = all.find(({ reaction }) => reaction.could === 'improve')?.entry;
  const isUrgent = ({ reaction }: (typeof all)[number]): boolean => reaction.could !== 'improve';
  return [...all.filter(isUrgent), ...all.filter((one) => !isUrgent(one) && one.entry === newest)].map(
    ({ entry, reaction }) => {
      const name = own.length > 1 && own.find(({ id }) => id === reaction.characterId)?.name;
      const { realDice } = context.log.get(entry);
      return reactionButton(reaction, { entry, realDice }, [name, `entry ${entry}`].filter(Boolean).join(', '));
    },
  );
}

function requestsOf({ log }: GameContext): { lines: string[]; buttons: Button[]; entries: number[] } {
  const all = log.requests();
  const [listed, last] = [all.slice(0, REQUESTS_LISTED), all.at(-1)];
  if (!last) return { lines: [], buttons: [], entries: [] };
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
    buttons: [
      ...listed
        .slice(0, REQUESTS_WITH_BUTTONS)
        .flatMap(({ entry, characterId, isWhisper }) => [
          ...(isWhisper ? [readButton(entry, `Read (${entry})`)] : []),
          answerButton({ id: characterId }, entry, `Answer (${entry})`),
        ]),
      ...dismissals.map((one) => ({ ...one, menu: 'Needs no answer' })),
    ],
    entries: listed.slice(0, REQUESTS_WITH_BUTTONS).map(({ entry }) => entry),
  };
}

function turnLine({ view: { fight }, userId, isGm }: Caller): { line: string; isOwn: boolean } | undefined {
  if (!fight) return undefined;
  const own = fight.waiting.filter((one) => one.owner === userId || (isGm && isNpc(one)));
  const duty =
    own.length > 0
      ? `It is your turn, as ${groupedNames(own)}.`
      : isGm && fight.playedOut && 'The round is played out, and waits for you to end it.';
  return {
    line: `${stageTitle(fight)}. ${duty ? bold(duty) : `Waiting for ${awaitedNames(fight)}.`}`,
    isOwn: Boolean(duty),
  };
}

/** An entry's title, what its player wrote, and whom it hurt. */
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
    const { view, log, userId, isGm } = context;
    const seconds = span === undefined ? undefined : secondsIn(span, Number.NaN);
    if (span !== undefined && !(Number(seconds) > 0))
      throw new Refusal(`${quoted(span)} is not a span of real time. Write it as 3h, 2 days or 1 week.`);
    const { entries, more } = log.missed(MOST_LISTED, seconds);

    const hurt = view.known.filter(
      (one) => one.sheet && !isNpc(one) && one.owner !== userId && one.health !== 'unhurt',
    );
    const own = view.characters.filter(({ owner }) => owner === userId);
    const kept = own.filter(({ id }) => context.kept().includes(id));
    const [turn, requests] = [turnLine(context), requestsOf(context)];
    const story = entries
      .filter(({ number, card }) => card.title !== TURN_ALONE && !requests.entries.includes(number))
      .map(told);
    const asked = rollsAsked(context, playable(context));
    const reactions = [
      ...asked.map(({ button }) => button),
      ...openReactions(
        context,
        view.characters.filter((one) => one.owner === userId || isNpc(one)),
      ),
    ].slice(0, MOST_REACTIONS - (requests.lines.length > 0 ? ROOM_FOR_REQUESTS : 0));
    const lines = sections(
      [
        ...(turn ? [turn.line] : requests.lines.length + asked.length > 0 ? [] : ['Nothing is awaited of you.']),
        ...firstOf(
          asked.map(({ line }) => line),
          MOST_ASKED,
        ),
        ...kept.map(({ name }) => `A command is kept for ${name}’s turn.`),
        ...(reactions.length > asked.length ? ['You can still react, with the buttons below.'] : []),
      ],
      requests.lines,
      ...own.map((who) => [
        [joined(bold(who.name), who.away && 'away'), ...stateLines(view, who.sheet, undefined, onWhom(view))].join(
          '\n',
        ),
      ]),
      hurt.length > 0 ? [healthSentences(hurt)] : [],
      story.length > 0
        ? [...(more ? ['/log has what came before these.'] : []), ...story]
        : [`Nothing ${requests.entries.length > 0 ? 'else ' : ''}has happened${seconds ? '' : ' since'}.`],
    );
    const unread = entries
      .filter(({ readable, number }) => readable && !requests.entries.includes(number))
      .slice(-MOST_TO_READ);
    const buttons = [
      ...requests.buttons,
      ...unread.map(({ number }) => ({ ...readButton(number, `Read (${number})`), style: undefined })),
      ...kept.slice(0, 1).map(withdrawButton),
      ...reactions,
      ...(view.fight && (turn?.isOwn || isGm) ? turnButtons(view.fight) : []).filter(({ gmOnly }) => isGm || !gmOnly),
    ];
    return {
      card: { title: seconds ? `The last ${roughSpan(seconds)}` : 'Since you last acted', tone: 'info', lines },
      buttons,
    };
  },
});
