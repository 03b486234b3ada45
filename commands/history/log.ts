import { choiceOf } from '#commands/act/panel';
import { reactionButtons } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { entry, text, unlisted } from '#commands/lib/options';
import { joined, listedTitle, userName } from '#commands/lib/phrases';
import { readableCharacters } from '#commands/lib/suggestions';
import { type Button, type Caller, type EntryNumber, gameCommand, type LogEntry, sections, withOptions } from '#table';
import { bold, lookUp, messageLink } from '#text';

const PAGE = 8;

function particulars({ view, log }: Caller, { number, userId, amends, undoneBy, overruled, link }: LogEntry): string {
  const newer = undoneBy === null && log.replacing(number);
  const overruling = overruled && `${overruled.dropped ? 'dropped' : 'changed'} by ${overruled.by ?? 'a correction'}`;
  return joined(
    userId !== null && userName(view, userId, view.gms.includes(userId) ? 'GM' : undefined),
    amends !== undefined && `replaces ${amends}`,
    undoneBy !== null && bold(`undone by ${undoneBy}`),
    newer ? bold(`replaced by ${newer}`) : overruling && bold(overruling),
    link && messageLink(link),
  );
}

/** A dropped entry's title (such as “Hit”) is no longer true, so players get a neutral title. */
function titleOf({ isGm }: Caller, { card, overruled }: LogEntry): string {
  return overruled?.dropped && !isGm ? 'An entry that no longer stands' : card.title;
}

export const log = gameCommand({
  ...COMMANDS.log,
  description: 'Page through what has happened, or show one entry whole',
  examples: ['/log', '/log character:Mara', '/log entry:2'],
  audience: 'user',
  options: { character: text('Only entries about this character'), entry, before: unlisted(entry) },
  suggest: { character: readableCharacters },
  run(context, options) {
    const { view, log: journal, call, number } = context;
    if (options.entry) {
      const one = journal.get(options.entry);
      const newer = journal.replacing(options.entry);
      const isDropped = !newer && one.overruled?.dropped;
      const reactions = context.isGm ? context.openReactions(options.entry).filter(({ offered }) => !offered) : [];
      const lines = sections(
        newer ? [bold(`Entry ${newer} has replaced this.`)] : [],
        isDropped ? ['A correction has dropped this, so none of it happened.'] : [],
        isDropped && !context.isGm ? [] : one.card.lines,
        [joined(particulars(context, one), ...one.rolls.map(({ stream, n }) => `${stream} roll ${n}`))],
      );
      return {
        card: { ...one.card, title: titleOf(context, one), lines },
        buttons: reactionButtons({ reactions, known: view.known }, { entry: options.entry, realDice: one.realDice }),
      };
    }
    const search = { what: 'character that you can look up' };
    const who = options.character === undefined ? undefined : lookUp(view.characters, options.character, search);
    const found = journal.recent(PAGE + 1, { characterId: who?.id, before: options.before });
    const shown = found.slice(0, PAGE);
    const rows = shown.map((one) => {
      const title = listedTitle({ ...one.card, title: titleOf(context, one) }, 90);
      return joined(`${bold(one.number)} ${title}`, particulars(context, one));
    });
    const from = (label: string, before: EntryNumber): Button =>
      choiceOf(label, { ...withOptions<typeof options>(call, { before }), page: 0 });
    const oldest = shown.at(-1)?.number;
    const buttons = [
      ...(options.before && options.before < number ? [from('Newest', number)] : []),
      ...(oldest && found.length > PAGE ? [from('Older', oldest)] : []),
    ];
    const lines = sections(rows, ['Newest first. /log with entry: shows one whole.']);
    return { card: { title: who ? `Log of ${who.name}` : 'Log', tone: 'info', lines }, buttons };
  },
});
