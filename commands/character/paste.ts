import { catalogueIn } from '../../src/rules/powers.ts';
import type { Ruleset } from '../../src/rules/state.ts';
import {
  actionCommand,
  type ChoicesOf,
  type Form,
  type GameCommand,
  namedOrCurrentCharacter,
  Question,
} from '../../src/table/index.ts';
import { bold, clip, quoted, unmarked } from '../../src/text/markup.ts';
import { fold, NAME_LIMIT, sameWord, withoutCommands } from '../../src/text/names.ts';
import { Refusal } from '../../src/text/refusal.ts';
import { aimSheet, mayBeNpc, npcOptions, ownerButton, writingCharacter } from '../lib/editing.ts';
import { newName, text } from '../lib/options.ts';
import { firstOf, inLines, sections } from '../lib/phrases.ts';
import { catalogueOf } from '../lib/powers.ts';
import type { Item } from './paste-items.ts';
import { itemsIn } from './paste-items.ts';

const LONGEST_SHEET = 3500;
const LINES_PREVIEWED = 10;

/** How one game reads an item. It returns nothing for one that it does not know, and may refuse one that it does. */
export type ItemReader<R extends Ruleset> = (
  sheet: R['sheet'],
  item: Item,
  catalogue: readonly R['power'][],
) => R['sheet'] | undefined;

interface Reading<R extends Ruleset> {
  name?: string;
  sheet: R['sheet'];
  read: number;
  unread: string[];
}

/** Each reader has all the items before the next, since a skill or a power may be worked out from an attribute. */
function readSheet<R extends Ruleset>(
  readers: readonly ItemReader<R>[],
  base: R['sheet'],
  pasted: string,
  catalogue: readonly R['power'][],
): Reading<R> {
  const all = itemsIn(pasted);
  const title = all.find(({ label, value }) => value && sameWord(label, 'name'));
  const left = new Map(
    all.filter((item) => item !== title).map((item): [Item, string | undefined] => [item, undefined]),
  );
  let sheet = base;
  for (const reader of readers) {
    for (const [item, fault] of left) {
      try {
        const next = fault === undefined && reader(sheet, item, catalogue);
        if (next && left.delete(item)) sheet = next;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        left.set(item, error.message.split('. ')[0]);
      }
    }
  }
  const [first] = all;
  const heading = !title && first && !first.value && !left.get(first) && left.delete(first) ? first.text : undefined;
  const name = title?.value ?? heading;
  const unread = [...left].map(([{ text }, fault]) => `${quoted(text)}${fault ? `: ${clip(fault, 80)}` : ''}`);
  return {
    name: name && clip(name, NAME_LIMIT),
    sheet,
    read: all.length - left.size - Number(name !== undefined),
    unread,
  };
}

const options = {
  text: text('The sheet, such as WIL 12, Contact 2, Pistol 11 (default: a form)', LONGEST_SHEET)
    .unwrap()
    .overwrite((sheet) =>
      sheet
        .split(/(?<=[;,:|])/)
        .map(withoutCommands)
        .join(''),
    )
    .meta({ lines: true })
    .optional(),
  name: newName('Whose it is (default: the name in the sheet, or your current character)'),
  ...npcOptions,
};

const form: Form = {
  title: 'Paste a sheet',
  fields: [
    { name: 'name', label: 'Name', hint: 'Empty if the sheet has it' },
    {
      name: 'text',
      label: 'The sheet',
      hint: 'Attributes, skills, powers and weapons, with commas or on lines',
      required: true,
      paragraph: LONGEST_SHEET,
    },
  ],
};

export function pasteCommand<R extends Ruleset>(readers: readonly ItemReader<R>[], example: string): GameCommand<R> {
  type Choices = ChoicesOf<typeof options> & { name: string };
  const writing = writingCharacter<R, Choices>((sheet, choices, scene) => ({
    sheet: readSheet(readers, sheet, choices.text ?? '', catalogueIn(scene)).sheet,
    events: [],
  }));
  const named = (choices: ChoicesOf<typeof options>): Choices => ({ ...choices, name: choices.name ?? '' });

  return actionCommand<typeof options, R>({
    name: 'character paste',
    description: 'Make or change a character from a whole sheet, pasted as text',
    examples: [`/character paste text:${example}`],
    edit: true,
    options,
    aim(caller, choices) {
      const { call, view } = caller;
      if (choices.text === undefined)
        throw new Question(
          'Paste the sheet in a form.',
          [{ label: 'Paste', style: 'primary', call, form, reuse: 'always' }],
          { opensForm: true },
        );
      const name =
        choices.name ??
        readSheet(readers, view.system.mechanics.blank(0), choices.text, catalogueOf(caller)).name ??
        namedOrCurrentCharacter(caller)?.name;
      if (!name || !fold(name)) throw new Refusal('The sheet has no name. Start it with one, or add name:.');
      const { actorId } = aimSheet(caller, { ...choices, name });
      return { actorId, options: { name, ...(mayBeNpc(caller, actorId) && { hidden: true }) } };
    },
    check(caller, { actorId, choices }) {
      const { call, view } = caller;
      if (call.confirmed) return;
      const { wording, mechanics } = view.system;
      const old = view.characters.find(({ id }) => id === actorId);
      const { sheet, read, unread } = readSheet(
        readers,
        old?.sheet ?? mechanics.blank(0),
        choices.text ?? '',
        catalogueOf(caller),
      );
      if (read === 0)
        throw new Refusal(
          `Nothing in that could be read${unread[0] ? `, such as ${unread[0]}` : ''}. Write it as ${example}.`,
        );
      const shown = [
        ...wording.profile(sheet, view.settings),
        ...inLines(mechanics.known(sheet).map(({ name }) => name)),
      ];
      const asNpc = mayBeNpc(caller, actorId);
      const what = asNpc ? ', as a hidden NPC unless you make it yours' : '';
      const lines = sections(
        [
          old
            ? `This would change ${bold(old.name)}’s sheet to:`
            : `This would make ${bold(choices.name ?? '')}${what}:`,
        ],
        firstOf(
          shown.map((line) => clip(unmarked(line), 130)),
          LINES_PREVIEWED,
        ),
        unread.length > 0 ? [bold('Not read, and left out'), ...firstOf(unread, 4)] : ['Everything was read.'],
      );
      // A new character's id is settled when it is saved.
      const saving = { ...call, characterId: old?.id, options: { ...call.options, name: choices.name ?? '' } };
      throw new Question(lines.join('\n'), [
        ownerButton('Save', saving, asNpc ? { hidden: true } : {}, 'primary'),
        ...(asNpc ? [ownerButton('Make it mine', saving, { npc: false })] : []),
      ]);
    },
    resolve: (scene, intent) => writing.resolve(scene, { ...intent, choices: named(intent.choices) }),
    tell: (view, telling) =>
      writing.tell({ ...view, action: undefined, choices: { name: view.own.character.name } }, telling),
  });
}
