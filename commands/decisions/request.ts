// A player's command or reaction waits for the GM's Approve or Go ahead.

import { answers } from '#commands/lib/approval';
import { COMMANDS } from '#commands/lib/declarations';
import { differs } from '#rules/differs';
import { isInFight } from '#rules/order-of-play';
import { button, type Decision, type DecisionKind, gameCommand, joinParts, REQUEST, type Search } from '#table';
import { channelMention } from '#text';

/** A newer request about the same matter replaces an older one. */
function matterOf({ askerId, request }: Decision): unknown[] {
  return [askerId, request?.characterId, request?.call.command, request?.amends];
}

function isOvertaken(one: Decision, { listed, made }: Search<unknown>): boolean {
  const { askerId, characterId, request } = one;
  const isAskedAgain = listed.slice(listed.indexOf(one) + 1).some((later) => !differs(matterOf(one), matterOf(later)));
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

export const request: DecisionKind = {
  name: REQUEST,
  find: (search) => search.listed.filter((one) => canBeAnswered(one, search) && !isOvertaken(one, search)),
  describe(decisions, { most, isGm, isPublic }) {
    const parts = decisions.slice(0, most).map(({ request, key, entry, who, elsewhere, isAsker }) => {
      if (!request) return { lines: [], buttons: [] };
      const [question = '', ...consequences] = request.lines;
      const where = elsewhere ? ` It was asked in ${channelMention(elsewhere)}.` : '';
      const whose = who && decisions.length > 1 ? ` (${who.name})` : '';
      if (!isGm) {
        const withdraw = button(`Withdraw the request${whose}`, COMMANDS.withdraw, {}, { call: { requestKey: key } });
        return { lines: [`${question} It waits for the GM.${where}`], buttons: isAsker && !isPublic ? [withdraw] : [] };
      }
      const buttons = answers({ ...request, call: { ...request.call, requestKey: key, thread: elsewhere } });
      // This card has other buttons, which one answer must not use up.
      const extras = { reuse: 'always', watchFrom: entry } as const;
      return {
        lines: [`${question}${where}`, ...consequences],
        buttons: buttons.map((one) => ({ ...one, ...extras, label: `${one.label}${whose}` })),
      };
    });
    const unlisted = decisions.length - parts.length;
    return joinParts(parts, unlisted > 0 ? [`…and ${unlisted} more wait for the GM.`] : []);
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
