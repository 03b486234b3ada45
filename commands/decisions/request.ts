// A player's command or reaction waits for the GM's Approve or Go ahead.

import { answers } from '#commands/lib/approval';
import { COMMANDS } from '#commands/lib/declarations';
import { isInFight } from '#rules/order-of-play';
import {
  type Button,
  button,
  type Decision,
  type DecisionKind,
  gameCommand,
  joinParts,
  type Part,
  REQUEST,
  type Reading,
  type Search,
  type Shown,
} from '#table';
import { channelMention } from '#text/markup';

/** A newer request to do the same thing replaces an older one. */
function isSameMatter({ request: one }: Decision, { request: other }: Decision): boolean {
  return (
    one?.characterId === other?.characterId &&
    one?.call.command === other?.call.command &&
    one?.amends === other?.amends
  );
}

function isOvertaken(one: Decision, { listed, made }: Search<unknown>): boolean {
  const { askerId, characterId, request } = one;
  const isAskedAgain = listed
    .slice(listed.indexOf(one) + 1)
    .some((later) => later.askerId === askerId && isSameMatter(one, later));
  const { userId, call } = made ?? {};
  const isDoneUnasked =
    userId === askerId && call?.command === request?.call.command && call?.characterId === characterId;
  return isAskedAgain || isDoneUnasked;
}

function canBeAnswered({ characterId, askerId, request }: Decision, { state, isReplaced }: Search<unknown>): boolean {
  const isTheirs = !characterId || state.characters.some(({ id, owner }) => id === characterId && owner === askerId);
  if (!isTheirs || !request) return false;
  // Any request but a reaction is for a span of time, which a fight does not allow.
  if (request.amends === undefined) return !isInFight(state.fight, characterId);
  return state.clock <= (request.until ?? Infinity) && !isReplaced(request.amends);
}

function describeOne(
  { request, key, entry, who, elsewhere, isAsker }: Shown,
  { isGm, isPublic }: Reading,
  isOnly: boolean,
): Part {
  if (!request) return { lines: [], buttons: [] };
  const [question = '', ...consequences] = request.lines;
  const where = elsewhere ? ` It was asked in ${channelMention(elsewhere)}.` : '';
  const named = (one: Button): Button => (isOnly || !who ? one : { ...one, label: `${one.label} (${who.name})` });
  if (!isGm) {
    const withdraw = button('Withdraw the request', COMMANDS.withdraw, {}, { call: { requestKey: key } });
    return {
      lines: [`${question} It waits for the GM.${where}`],
      buttons: isAsker && !isPublic ? [named(withdraw)] : [],
    };
  }
  const buttons = answers({ ...request, call: { ...request.call, requestKey: key, thread: elsewhere } });
  return {
    lines: [`${question}${where}`, ...consequences],
    // This card has other buttons, which one answer must not use up.
    buttons: buttons.map((one) => named({ ...one, reuse: 'always', watchFrom: entry })),
  };
}

export const request: DecisionKind = {
  name: REQUEST,
  find: (search) => search.listed.filter((one) => canBeAnswered(one, search) && !isOvertaken(one, search)),
  describe(decisions, reading) {
    const parts = decisions.slice(0, reading.most).map((one) => describeOne(one, reading, decisions.length === 1));
    const rest =
      decisions.length > parts.length ? [`…and ${decisions.length - parts.length} more wait for the GM.`] : [];
    return joinParts(parts, rest);
  },
  ended({ characterId, request }, { name, state, isByAsker }) {
    const what = request?.amends ? `reaction to entry ${request.amends}` : `request to /${request?.call.command}`;
    const whose = characterId ? `${name}’s` : 'A player’s';
    if (isByAsker) return `${whose} earlier ${what} is overtaken by their own newer command.`;
    if (!request?.amends) return `${whose} ${what} is dropped, unanswered.`;
    if (state.clock > (request.until ?? Infinity)) return `${whose} ${what} is dropped, as its time has run out.`;
    return `${whose} ${what} is dropped, as that roll or character has changed. /act has any reaction that is still open.`;
  },
};

export const decline = gameCommand({
  ...COMMANDS.decline,
  description: 'Turn down a request',
  audience: 'channel',
  gmOnly: true,
  options: {},
  run(context) {
    const { view, call } = context;
    const who = view.known.find(({ id }) => id === call.characterId);
    const title = `${who ? `${who.name}’s` : 'The'} request is declined`;
    return context.closeRequest({ open: { card: { title, tone: 'info', lines: ['Nothing has changed.'] } } });
  },
});
