import { COMMANDS } from '#commands/lib/declarations';
import { reference, text } from '#commands/lib/options';
import { readTextFile } from '#commands/lib/text-files';
import type { Mechanics } from '#rules/mechanics';
import { merged } from '#rules/powers';
import type { Options } from '#rules/state';
import { actionCommand, type Button, type Call, type GameCommand, LONGEST_PASTE, PASTE_FORM, Question } from '#table';
import { refuse } from './pieces.ts';
import type { Reader } from './reader.ts';
import { type SourceReader, saving } from './saving.ts';
import { type Armed, readingFile, sourceOptions } from './source.ts';

const LARGEST_FILE_KIB = 64;
const pasted = text('The sheet, or several, as your book or your notes have it (default: a form)', LONGEST_PASTE);
const file = reference('file', 'A text file, for a sheet too long to paste');

function textOfFile(bytes: Uint8Array): string {
  const advice = 'Open it, copy its text, and paste that or save it as a plain text file.';
  const sheet = readTextFile(bytes, advice).text.trim();
  if (/^[{<]/.test(sheet))
    refuse('That file is JSON, HTML or RTF, and not plain text. /character import reads the Alternity builder’s JSON.');
  return sheet.replace(/[\r\n]+/g, ';');
}

/** Opens the form again with the text in it. A file's text gets no button if it is too long for a form. */
function correcting({ command, characterIds, options: given }: Call): Button[] {
  const { text, source = text, name, 'show-all': _, ...options } = given;
  const values = { text: String(source).replace(/;(?! )/g, '\n'), name: name?.toString() };
  if (values.text.length > LONGEST_PASTE) return [];
  const fields = PASTE_FORM.fields.map((one) => ({ ...one, value: Reflect.get(values, one.name) }));
  const form = { ...PASTE_FORM, fields };
  return [{ label: 'Correct the text', call: { command, characterIds, options }, form, reuse: 'always' }];
}

export function pasteCommand<R extends Armed>(
  mechanics: Mechanics<R>,
  readerOf: (powers: readonly R['power'][], settings: Options) => Reader<R['sheet']>,
  example: string,
): GameCommand<R> {
  const read: SourceReader<R> = (text, table) =>
    readerOf(merged(table.catalogue, mechanics.catalogue), table.settings).blocks(text);
  const behaviour = saving(read, example, correcting);
  const options = { text: pasted.unwrap().meta({ lines: true }).optional(), file, ...sourceOptions(mechanics) };
  const command = actionCommand<typeof options, R>({
    ...COMMANDS.paste,
    description: 'Make or change characters from their sheets, pasted as text',
    examples: [`/character paste text:${example}`],
    edit: true,
    options,
    ...behaviour,
    aim(caller, choices) {
      if ((choices.text ?? choices.source) !== undefined) return behaviour.aim(caller, choices);
      const paste: Button = { label: 'Paste', style: 'primary', call: caller.call, form: PASTE_FORM, reuse: 'always' };
      throw new Question('Paste the sheet in a form.', [paste], { opensForm: true });
    },
  });
  return readingFile<R>(command, LARGEST_FILE_KIB, textOfFile);
}
