import { z } from 'zod';
import { including, named } from '../../src/rules/names.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import { CATALOGUE_LIMIT, type Options, type Ruleset } from '../../src/rules/state.ts';
import { requireWorker } from '../../src/table/deadline.ts';
import { type GameCommand, gameCommand } from '../../src/table/input/command.ts';
import { listNames } from '../../src/table/input/lookup.ts';
import { parseOptions, specsOf, tidyOptions } from '../../src/table/input/options.ts';
import { quoted } from '../../src/table/reply/markup.ts';
import { byNobody } from '../common/acting.ts';
import { undoButton } from '../common/buttons.ts';
import { reference } from '../common/options.ts';
import { firstOf, plural } from '../common/phrases.ts';
import { type Row, readSpreadsheet, type Spreadsheet } from './spreadsheet.ts';

function optionsIn({ columns }: Spreadsheet, { cells }: Row): Options {
  if (cells.slice(columns.length).some(Boolean))
    throw new Refusal('It has more cells than the header. Put quotes round a cell that holds the separator.');
  return Object.fromEntries(columns.flatMap((column, index) => (column ? [[column, cells[index] ?? '']] : [])));
}

/** Reads every row, and refuses the whole file with the lines at fault. */
function readPowers<Power extends { name: string }>(sheet: Spreadsheet, read: (options: Options) => Power): Power[] {
  const powers: Power[] = [];
  const faults: string[] = [];
  for (const row of sheet.rows) {
    try {
      const power = read(optionsIn(sheet, row));
      if (named(powers, power.name)) throw new Refusal(`${power.name} is on an earlier line too. Keep one.`);
      powers.push(power);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(`Line ${row.line}: ${error.message}`);
    }
  }
  if (faults.length > 0)
    throw new Refusal(['Nothing was imported. Mend these lines and try again.', ...firstOf(faults, 5)].join('\n'));
  if (powers.length === 0) throw new Refusal('There is no power under the header. Add a row for each.');
  return powers;
}

/** `columns` are the options of `/power <game>`, and `build` is how that command makes a power of them. */
export function importCommand<R extends Ruleset, Shape extends z.ZodRawShape>(
  columns: Shape,
  build: (options: z.output<z.ZodObject<Shape>>, known: readonly R['power'][]) => R['power'],
): GameCommand<R> {
  const schema = z.object(columns);
  const specs = specsOf(schema);
  const tooMany = (): Refusal => new Refusal(`A catalogue holds ${CATALOGUE_LIMIT} powers at most. Shorten the list.`);
  return gameCommand<z.ZodRawShape, R>({
    name: 'power import',
    description: 'Read a list of powers from a CSV file into the game’s catalogue',
    examples: ['/power import file:powers.csv'],
    gmOnly: true,
    audience: 'user',
    options: { file: reference('file', 'A spreadsheet saved as CSV, with the options of /power as columns').unwrap() },
    run(context) {
      const { mechanics, wording } = context.view.system;
      requireWorker();
      const sheet = readSpreadsheet(context.request.file ?? new Uint8Array(), Object.keys(columns), CATALOGUE_LIMIT);
      if (sheet.rows.length > CATALOGUE_LIMIT) throw tooMany();
      const powers = readPowers(sheet, (options) =>
        build(parseOptions(schema, specs, tidyOptions(specs, options)), mechanics.catalogue),
      );
      const unread = sheet.header.cells.filter(
        (cell, index) => !sheet.columns[index] && (cell || sheet.rows.some(({ cells }) => cells[index])),
      );
      const warning =
        unread.length > 0 ? [`Columns not read: ${listNames(unread.map((cell) => ({ name: quoted(cell) })))}.`] : [];
      const lines = [...warning, ...powers.map((power) => wording.power(power))];
      const title = `${plural(powers.length, 'power')} imported into the catalogue`;
      // The file is not kept, so this is one action that cannot be played again.
      return context.perform({
        private: true,
        parse: () => ({}),
        aim: byNobody,
        resolve(scene) {
          const catalogue = powers.reduce((all, power) => including(all, power), scene.read('catalogue'));
          if (catalogue.length > CATALOGUE_LIMIT) throw tooMany();
          scene.write({ catalogue });
        },
        tell: (_, { entry }) => ({
          card: { title, tone: warning.length > 0 ? 'warning' : 'success', lines },
          buttons: [undoButton(entry)],
        }),
      });
    },
  });
}
