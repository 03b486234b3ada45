import { Refusal } from '../../src/rules/refusal.ts';
import { readable } from '../../src/table/characters.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { lookUp } from '../../src/table/input/lookup.ts';
import type { Entry } from '../../src/table/journal/entry.ts';
import { cardFor } from '../../src/table/journal/entry.ts';
import type { Button } from '../../src/table/reply/button.ts';
import type { Card } from '../../src/table/reply/card.ts';
import { bold, clip, messageLink } from '../../src/table/reply/markup.ts';
import type { Outcome } from '../../src/table/reply/outcome.ts';
import type { Turn } from '../../src/table/turn.ts';
import { entry, text, unlisted } from '../common/options.ts';
import { joined, sections } from '../common/phrases.ts';
import { entries, forReader } from '../common/suggestions.ts';
import { userName } from '../common/users.ts';

const PAGE = 8;

function particulars(turn: Turn, { userId, amends, undoneBy, serverId, channelId, messageId }: Entry): string {
  return joined(
    userId !== null && userName(turn, userId, turn.state.gms.includes(userId) ? 'GM' : undefined),
    amends !== undefined && `replaces ${amends}`,
    undoneBy !== null && bold(`undone by ${undoneBy}`),
    messageId !== null && messageLink(`${serverId}/${channelId}/${messageId}`),
  );
}

function showEntry(turn: Turn, number: number): Outcome {
  const found = turn.journal.get(number);
  if (found.hidden && !turn.isGm)
    throw new Refusal(`Entry ${number} is for the GM. /log lists the ones that you can see.`);
  const card = cardFor(found, turn.isGm);
  return { card: { ...card, lines: sections(card.lines, [particulars(turn, found)]) }, private: true };
}

export const log = gameCommand({
  name: 'log',
  description: 'Page through what has happened, or show one entry whole',
  examples: ['/log', '/log character:Mara', '/log entry:2'],
  options: { character: text('Only entries about this character'), entry, before: unlisted(entry) },
  suggest: { ...forReader, entry: entries },
  run(turn, options) {
    if (options.entry) return showEntry(turn, options.entry);
    const who =
      options.character === undefined
        ? undefined
        : lookUp(readable(turn), options.character, { what: 'character that you can look up' });
    const heads = turn.journal.recent(
      PAGE + 1,
      ({ hidden, involved }) => (turn.isGm || !hidden) && (!who || involved.includes(who.id)),
      options.before,
    );
    const shown = heads.slice(0, PAGE).map(({ number }) => turn.journal.get(number));
    const lines = shown.map((one) =>
      joined(`${bold(one.number)} ${clip(cardFor(one, turn.isGm).title, 90)}`, particulars(turn, one)),
    );
    const from = (label: string, before: number): Button => ({
      label,
      call: { command: 'log', options: { ...turn.call.options, before }, page: 0 },
      reuse: 'always',
    });
    const oldest = shown.at(-1)?.number;
    const buttons = [
      ...(options.before && options.before < turn.number ? [from('Newest', turn.number)] : []),
      ...(oldest && heads.length > PAGE ? [from('Older', oldest)] : []),
    ];
    const card: Card = {
      title: who ? `Log of ${who.name}` : 'Log',
      tone: 'info',
      lines,
      footer: 'Newest first. /log entry: shows one whole.',
    };
    return { card, buttons, private: true };
  },
});
