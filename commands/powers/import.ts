import { z } from 'zod';
import { byNobody } from '#commands/lib/aims';
import { undoButton } from '#commands/lib/buttons';
import { reference } from '#commands/lib/options';
import { firstOf, plural } from '#commands/lib/phrases';
import { powerWording } from '#commands/lib/sheets';
import { CATALOGUE_LIMIT, type Options, type Ruleset } from '#rules/state';
import { type GameCommand, gameCommand, parseOptions, sections, specsOf, tidyOptions } from '#table';
import { including, named, orRefusal, Refusal } from '#text';
import { type Layout, type PowerList, readPowerList } from './read-list.ts';
import { LIMITS, TOO_LARGE } from './spreadsheet.ts';

/** One bad row refuses the whole file. The refusal lists the faults. */
function readPowers<Power extends { name: string }>({ rows }: PowerList, read: (options: Options) => Power): Power[] {
  const powers: Power[] = [];
  const faults: string[] = [];
  for (const { line, options } of rows) {
    const power = orRefusal(() => read(options()));
    if (power instanceof Refusal) faults.push(`Line ${line}: ${power.message}`);
    else if (named(powers, power.name)) faults.push(`Line ${line}: ${power.name} is on an earlier line too. Keep one.`);
    else powers.push(power);
  }
  if (faults.length > 0)
    throw new Refusal(['Nothing was imported. Mend these lines and try again.', ...firstOf(faults, 5)].join('\n'));
  if (powers.length === 0) throw new Refusal('There is no power under the header. Add a row for each.');
  return powers;
}

/** `columns` are the options of `/power <game>`, and `build` makes a power from those options. */
export function importCommand<R extends Ruleset, Shape extends Record<'name' | 'text', z.ZodType>>(
  columns: Shape,
  build: (options: z.output<z.ZodObject<Shape>>, known: readonly R['power'][]) => R['power'],
  layout: Layout<keyof Shape & string>,
): GameCommand<R> {
  const schema = z.object(columns);
  const specs = specsOf(schema);
  const tooMany = (): Refusal => new Refusal(`A catalogue holds ${CATALOGUE_LIMIT} powers at most. Shorten the list.`);
  return gameCommand<z.ZodRawShape, R>({
    name: 'power import',
    description: 'Read a list of powers from a spreadsheet into the game’s catalogue',
    examples: ['/power import file:powers.csv'],
    gmOnly: true,
    audience: 'user',
    options: { file: reference('file', 'A workbook or CSV file, with the options of /power as columns').unwrap() },
    run(context) {
      const { view } = context;
      const { mechanics } = view.system;
      const list = readPowerList(context.upload(LIMITS.bytes, TOO_LARGE), specs, layout, mechanics.catalogue);
      if (list.rows.length > CATALOGUE_LIMIT) throw tooMany();
      const powers = readPowers(list, (options) =>
        build(parseOptions(schema, specs, tidyOptions(specs, options)), mechanics.catalogue),
      );
      const described = powers.map((power) => powerWording(view).describe(power, view));
      const lines = sections(list.remarks, described);
      const tone = list.remarks.length > 0 ? 'warning' : 'success';
      const title = `${plural(powers.length, 'power')} imported into the catalogue`;
      // The file is not kept, so this action cannot be replayed.
      return context.perform({
        specs: [],
        private: true,
        parse: () => ({}),
        aim: byNobody,
        resolve(scene) {
          const catalogue = powers.reduce((all, power) => including(all, power), scene.read('catalogue'));
          if (catalogue.length > CATALOGUE_LIMIT) throw tooMany();
          scene.write({ catalogue });
        },
        tell: (_, { entry }) => ({ card: { title, tone, lines }, buttons: [undoButton(entry)] }),
      });
    },
  });
}
