// A player's command or reaction waits for the GM's Approve or Go ahead.

import { answers } from '#commands/lib/approval';
import { COMMANDS } from '#commands/lib/declarations';
import {
  type Button,
  button,
  type Decision,
  type DecisionKind,
  gameCommand,
  type Part,
  REQUEST,
  type Reading,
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
    const withdraw = button('Withdraw the request', COMMANDS.withdraw, {}, { call: { settles: key } });
    return {
      lines: [`${question} It waits for the GM.${where}`],
      buttons: isAsker && !isPublic ? [named(withdraw)] : [],
    };
  }
  const buttons = answers({ ...request, call: { ...request.call, settles: key, thread: elsewhere } });
  return {
    lines: [`${question}${where}`, ...consequences],
    // This card has other buttons, which one answer must not use up.
    buttons: buttons.map((one) => named({ ...one, reuse: 'always', watchFrom: entry })),
  };
}

export const request: DecisionKind = {
  name: REQUEST,
  find: ({ state, listed, isReplaced }) =>
    listed.filter((one, index) => {
      const { characterId, askerId, request: { amends, until = Infinity } = {} } = one;
      const isTheirs =
        !characterId || state.characters.some(({ id, owner }) => id === characterId && owner === askerId);
      const isNewest = !listed.slice(index + 1).some((later) => later.askerId === askerId && isSameMatter(one, later));
      return isTheirs && isNewest && state.clock <= until && !(amends && isReplaced(amends));
    }),
  describe(decisions, reading) {
    const parts = decisions.slice(0, reading.most).map((one) => describeOne(one, reading, decisions.length === 1));
    const rest =
      decisions.length > parts.length ? [`…and ${decisions.length - parts.length} more wait for the GM.`] : [];
    return {
      lines: [...parts.flatMap(({ lines }) => lines), ...rest],
      buttons: parts.flatMap(({ buttons }) => buttons),
    };
  },
  ended({ key, characterId, request }, { call, name, state }) {
    const whose = characterId ? `${name}’s` : 'A player’s';
    if (call.settles === key) return `${whose} request is withdrawn.`;
    if (request?.amends === undefined) return `${whose} request to /${request?.call.command} is dropped, unanswered.`;
    const isLate = state.clock > (request.until ?? Infinity);
    const reason = isLate
      ? 'its time has run out'
      : 'that roll has changed hands or been replaced. /act has any reaction that is still open';
    return `${whose} reaction to entry ${request.amends} is dropped, as ${reason}.`;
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
    const content = { card: { title, tone: 'info' as const, lines: ['Nothing has changed.'] } };
    return context.closeRequest(call.thread ? { private: content } : { open: content });
  },
});
