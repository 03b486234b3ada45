import type { z } from 'zod';
import { npcOptions } from '#commands/lib/editing';
import { flag, inRole, newName, text, unlisted, whole } from '#commands/lib/options';
import type { Mechanics } from '#rules/mechanics';
import type { Options, Ruleset } from '#rules/state';
import { type ChoicesOf, type Declaration, type GameCommand, optionsIn, withOptions } from '#table';
import { capital, cleanText, listNames, type Named, named } from '#text';
import { type Account, type Block, readPieces, refuse } from './pieces.ts';
import { LONGEST_SOURCE, requireShort } from './vocabulary.ts';

// The options that bring a sheet's text, and what that text does to a new sheet or an old one.

const options = {
  name: inRole('sheet', newName('Whose it is (default: the name in the sheet, or your current character)')),
  ...npcOptions,
  source: unlisted(text('The sheet, as it was read from a file', LONGEST_SOURCE)),
  'remove-gear': unlisted(flag('Remove the weapons and armour that the sheet no longer lists')),
  'show-all': unlisted(flag('Preview every piece of the text')),
};
export type Choices = ChoicesOf<typeof options> & { text?: string; file?: string };
export type Armed = Ruleset & { sheet: { weapons: Named[]; armour?: unknown; armourMax?: unknown } };
/** `kept` says what stays on an old sheet although the text differs. `points` holds the text's differing pools. */
export type Update<Sheet = Ruleset['sheet']> = Account<Sheet> &
  Named & { old?: Sheet; kept: string[]; points?: Options; hasOldGear?: boolean };

export function sourceOptions<R extends Ruleset>({ pools }: Mechanics<R>): typeof options & z.ZodRawShape {
  const points = pools.map(({ name, many }) => [name, unlisted(whole(`${many} in hand`, 0, 99_999))]);
  return { ...options, ...Object.fromEntries(points) };
}

/** An old sheet keeps its points, and any gear that the block no longer lists, unless `choices` says otherwise. */
export function readBlock<R extends Armed>(
  { pools, blank }: Mechanics<R>,
  settings: Options,
  { name, pieces, isWhole }: Block<R['sheet']>,
  old: R['sheet'] | undefined,
  choices: Choices,
  clock = 0,
): Update<R['sheet']> {
  const account = readPieces(pieces, old ?? blank(clock), !old);
  if (!old) return { ...account, name, kept: [] };
  const listed = isWhole ? readPieces(pieces, blank(0)).sheet : old;
  const gone = old.weapons.filter((one) => !named(listed.weapons, one.name));
  const goneArmour =
    old.armour && !listed.armour ? [{ name: Reflect.get(Object(old.armour), 'name') ?? 'the armour' }] : [];
  const oldGear = listNames([...gone, ...goneArmour], Infinity);
  const removes = choices['remove-gear'];
  const kept = oldGear ? [`No longer listed, and ${removes ? 'to be removed' : 'kept for now'}: ${oldGear}.`] : [];
  let sheet = { ...account.sheet };
  if (removes) sheet.weapons = sheet.weapons.filter((one) => !gone.includes(one));
  if (removes && !listed.armour) sheet = { ...sheet, armour: undefined, armourMax: undefined };
  let points: Options | undefined;
  for (const pool of pools) {
    const [was, said] = [pool.of(old), pool.of(account.sheet)];
    sheet = pool.holding(sheet, Math.min(pool.most(sheet, settings), Reflect.get(choices, pool.name) ?? was));
    if (said === was) continue;
    points = { ...points, [pool.name]: said };
    kept.push(`${capital(pool.many)} stay at ${was}, as play has left them. The sheet says ${said}.`);
  }
  return { ...account, name, old, sheet, kept, points, hasOldGear: oldGear !== '' && !removes };
}

/** Copies an uploaded file's text into the `source` option, so that **Save** and replays need no file. */
export function readingFile<R extends Ruleset>(
  command: GameCommand<R> & Declaration<Choices>,
  mostKiB: number,
  toSource: (bytes: Uint8Array) => string,
): GameCommand<R> {
  const run: GameCommand<R>['run'] = (context) => {
    const typed = optionsIn(command, context.call);
    if (typed.file === undefined) return command.run(context);
    if (typed.text !== undefined) refuse('Give the sheet as text: or as file:, and not as both.');
    const tooLarge = `That file is over ${mostKiB} KiB, far more than a sheet needs. Upload the sheet alone.`;
    const source = requireShort(cleanText(toSource(context.upload(mostKiB * 1024, tooLarge))));
    return context.performInstead(withOptions<Choices>(context.call, { file: undefined, source }));
  };
  return { ...command, run };
}
