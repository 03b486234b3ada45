import { COMMANDS } from '#commands/lib/declarations';
import { reference } from '#commands/lib/options';
import { readTextFile } from '#commands/lib/text-files';
import type { Mechanics } from '#rules/mechanics';
import { merged } from '#rules/powers';
import type { Options, Ruleset } from '#rules/state';
import { actionCommand, type GameCommand, PASTE_FORM, Question } from '#table';
import { Refusal } from '#text/refusal';
import { commonRules } from './common-words.ts';
import type { Piece } from './pieces.ts';
import { pastedText, poolOptions, readingFile, saving, sourceOptions } from './saving.ts';
import { type Rule, Scanner } from './scan.ts';

const LARGEST_FILE_KIB = 64;

const options = {
  text: pastedText,
  file: reference('file', 'A text file, for a sheet too long to paste'),
  ...sourceOptions,
};

function textOfFile(bytes: Uint8Array): string {
  const advice = 'Open it, copy its text, and paste that or save it as a plain text file.';
  const sheet = readTextFile(bytes, advice).text.trim();
  if (/^[{<]/.test(sheet))
    throw new Refusal(
      'That file is JSON, HTML or RTF, and not plain text. /character import reads the Alternity builder’s JSON.',
    );
  const lines = sheet.split(/[\r\n]+/).map((line) => line.trim());
  return lines.filter(Boolean).join(';');
}

/**
 * Builds /character paste from a game's parsing `rules`.
 * `unsaid` holds a new character's defaults for values that the text leaves out.
 */
export function pasteCommand<R extends Ruleset>(
  mechanics: Mechanics<R>,
  rules: (powers: readonly R['power'][], settings: Options) => Rule<R['sheet']>[],
  example: string,
  unsaid: Piece<R['sheet']>[] = [],
): GameCommand<R> {
  const behaviour = saving<R>((pasted, { settings, catalogue, sheet, isNew }) => {
    const powers = merged(mechanics.known(sheet), merged(catalogue, mechanics.catalogue));
    const { name, pieces } = new Scanner([...rules(powers, settings), ...commonRules<R['sheet']>()]).scan(pasted);
    return { name, pieces: isNew ? [...pieces, ...unsaid] : pieces };
  }, example);
  const command = actionCommand<typeof options, R>({
    ...COMMANDS.paste,
    description: 'Make or change a character from a whole sheet, pasted as text',
    examples: [`/character paste text:${example}`],
    edit: true,
    options: { ...options, ...poolOptions(mechanics.pools) },
    ...behaviour,
    aim(caller, choices) {
      if ((choices.text ?? choices.source) !== undefined) return behaviour.aim(caller, choices);
      throw new Question(
        'Paste the sheet in a form.',
        [{ label: 'Paste', style: 'primary', call: caller.call, form: PASTE_FORM, reuse: 'always' }],
        { opensForm: true },
      );
    },
  });
  return readingFile<R>(command, LARGEST_FILE_KIB, textOfFile);
}
