import type { z } from 'zod';
import {
  aimSheet,
  isPreparing,
  mayBeNpc,
  npcOptions,
  ownerButton,
  writingCharacter,
  writtenSheetCard,
} from '#commands/lib/editing';
import { inRole, newName, text, unlisted, whole } from '#commands/lib/options';
import { doubtAbout, meantButtons } from '#commands/lib/sheets';
import type { Mechanics } from '#rules/mechanics';
import type { Pool } from '#rules/pools';
import type { Options, Ruleset } from '#rules/state';
import {
  type Action,
  type Aim,
  type Button,
  type Call,
  type Caller,
  type ChoicesOf,
  type Declaration,
  type GameCommand,
  LONGEST_PASTE,
  namedOrCurrentCharacter,
  optionsIn,
  playable,
  Question,
  sections,
  type TableRules,
  withOptions,
} from '#table';
import { bold, cleanText, clip, mention, quoted } from '#text/markup';
import { capital, fold, NAME_LIMIT } from '#text/names';
import { Refusal } from '#text/refusal';
import { readPieces, type Source } from './pieces.ts';
import { previewLines } from './preview.ts';

// Shared by /character paste and /character import. Both show a private preview, and write the sheet on **Save**.

/** An entry stores a file's text up to this length. The limit keeps the entry small enough to export. */
const LONGEST_SOURCE = 15_000;

const OWNER_REMARKS = {
  gm: ' your own character, whose sheet any player who joins can read',
  npc: ', as a hidden NPC unless you make it yours',
};

export const sourceOptions = {
  name: inRole('sheet', newName('Whose it is (default: the name in the sheet, or your current character)')),
  ...npcOptions,
  source: unlisted(text('The sheet, as it was read from a file', LONGEST_SOURCE)),
};

export const pastedText = text('The sheet, as your book or your notes have it (default: a form)', LONGEST_PASTE)
  .unwrap()
  .meta({ lines: true })
  .optional();

type Choices = ChoicesOf<typeof sourceOptions> & { text?: string; file?: string };
export type SourceReader<R extends Ruleset> = (
  text: string,
  table: TableRules<R> & { sheet: R['sheet']; isNew: boolean },
) => Source<R['sheet']>;

/** An existing character keeps their current points, unless `choices` gives a new number for the pool. */
function withPointsKept<R extends Ruleset>(
  { pools }: Mechanics<R>,
  sheet: R['sheet'],
  old: R['sheet'] | undefined,
  choices: object,
): R['sheet'] {
  if (!old) return sheet;
  return pools.reduce((revised, pool) => {
    const points = Reflect.get(choices, pool.name) ?? pool.of(old);
    return pool.holding(revised, Math.min(pool.most(revised), points));
  }, sheet);
}

export function poolOptions<Sheet>(pools: readonly Pool<Sheet>[]): z.ZodRawShape {
  return Object.fromEntries(pools.map(({ name, many }) => [name, unlisted(whole(`${many} in hand`, 0, 99_999))]));
}

/** Guesses whether a GM's new sheet is their own character or an NPC. Returns undefined if no guess is needed. */
function assumedOwner(caller: Caller, actorId: number, choices: Choices): 'gm' | 'npc' | undefined {
  if (!mayBeNpc(caller, actorId, choices)) return undefined;
  return isPreparing(caller) ? 'gm' : 'npc';
}

function previewLead(caller: Caller, actorId: number, choices: Choices): string[] {
  const old = caller.view.characters.find(({ id }) => id === actorId);
  if (old) {
    const player = old.owner !== caller.userId && (choices.npc || choices.hidden) && old.owner;
    const taken = player ? ` It takes ${bold(old.name)} from ${mention(player)}, as an NPC.` : '';
    return [`This would change ${bold(old.name)}’s sheet.${taken}`];
  }
  const { name = '' } = choices;
  const owner = assumedOwner(caller, actorId, choices);
  const doubt = doubtAbout('character', name, playable(caller), '');
  return [`This would make ${bold(name)}${owner ? OWNER_REMARKS[owner] : ''}.`, ...doubt];
}

/**
 * `points` holds any pasted pools, such as Possibilities, that differ from the character's. They get an extra button.
 */
function saveButtons(save: Call, owner: 'gm' | 'npc' | undefined, points: Options): Button[] {
  return [
    ownerButton('Save', save, owner === 'npc' ? { hidden: true } : {}, 'primary'),
    ...(owner === 'npc' ? [ownerButton('Make it mine', save, { npc: false })] : []),
    ...(owner === 'gm' ? [ownerButton('Save as an NPC', save, { hidden: true })] : []),
    ...(Object.keys(points).length > 0
      ? [ownerButton('Take its points too', withOptions<Options>(save, points), {})]
      : []),
  ];
}

function askForName(call: Call): Question {
  const form = { title: 'Whose sheet is it?', fields: [{ name: 'name', label: 'Name', required: true }] };
  const naming: Button = { label: 'Give a name', style: 'primary', call, form, reuse: 'always' };
  return new Question('The sheet has no name. Give one here, or with name:.', [naming], { opensForm: true });
}

/** Previews a sheet and then saves it. `example` is shown to the user if the sheet is unreadable. */
export function saving<R extends Ruleset>(
  readSource: SourceReader<R>,
  example: string,
): Pick<Action<R, Choices>, 'aim' | 'check' | 'resolve' | 'tell'> {
  const sourceIn = (
    { text, source }: Choices,
    table: TableRules<R>,
    sheet: R['sheet'],
    isNew: boolean,
  ): Source<R['sheet']> =>
    readSource(source ?? text ?? '', { settings: table.settings, catalogue: table.catalogue, sheet, isNew });
  const writing = writingCharacter<R, Choices>((old, choices, scene, isNew) => {
    const table = { settings: scene.read('settings'), catalogue: scene.read('catalogue') };
    const { sheet } = readPieces(sourceIn(choices, table, old, isNew).pieces, old);
    return { sheet: withPointsKept(scene.mechanics, sheet, isNew ? undefined : old, choices), events: [] };
  });

  return {
    aim(caller, choices): Aim {
      const { view } = caller;
      if ((choices.text ?? choices.source) === undefined) throw new Refusal('Add file:, with the sheet to read.');
      const written = choices.name ?? sourceIn(choices, view, view.system.mechanics.blank(0), true).name;
      const name = written === undefined ? namedOrCurrentCharacter(caller)?.name : clip(written, NAME_LIMIT);
      if (!name || !fold(name)) throw askForName(caller.call);
      const { actorId } = aimSheet(caller, { ...choices, name }, false);
      // Once the game has players, a GM's new sheet is saved as a hidden NPC unless the GM has said otherwise.
      const isDoubtful = caller.call.confirmed && assumedOwner(caller, actorId, choices) === 'npc';
      if (isDoubtful) return { actorId, options: { name, hidden: true } satisfies typeof choices };
      return { actorId, options: { name } satisfies typeof choices };
    },
    check(caller, { actorId, choices }) {
      const { call, view } = caller;
      if (call.confirmed) return;
      const { mechanics } = view.system;
      const old = view.characters.find(({ id }) => id === actorId);
      const base = old?.sheet ?? mechanics.blank(0);
      const account = readPieces(sourceIn(choices, view, base, !old).pieces, base);
      const [unread] = account.unread;
      if (account.read.length === 0)
        throw new Refusal(
          `Nothing in that could be read${unread ? `, such as ${quoted(unread.text)}` : ''}. Write it as ${example}.`,
        );

      const differing = mechanics.pools.filter((pool) => old && pool.of(account.sheet) !== pool.of(base));
      const kept = differing.map(
        (pool) =>
          `${capital(pool.many)} stay at ${pool.of(base)}, as play has left them. The sheet says ${pool.of(account.sheet)}.`,
      );
      const sheet = withPointsKept(mechanics, account.sheet, old?.sheet, {});
      const preview = previewLines(view, { ...account, sheet }, old?.sheet, kept);
      const pages = { ...withOptions<Choices>(call, { name: choices.name }), characterId: old?.id };
      const points = Object.fromEntries(differing.map((pool) => [pool.name, pool.of(account.sheet)]));
      const save = { ...pages, page: undefined };
      const meant = old ? [] : meantButtons(choices.name ?? '', playable(caller), save);
      const buttons = [...saveButtons(save, assumedOwner(caller, actorId, choices), points), ...meant];
      throw new Question(sections(previewLead(caller, actorId, choices), preview).join('\n'), buttons, { pages });
    },
    resolve: writing.resolve,
    // The preview has already asked whether another character was meant.
    tell: (view) => writtenSheetCard(view, {}),
  };
}

/** Copies an uploaded file's text into the `source` option, so that **Save** and replays need no file. */
export function readingFile<R extends Ruleset>(
  command: GameCommand<R> & Declaration<Choices>,
  mostKiB: number,
  toSource: (bytes: Uint8Array) => string,
): GameCommand<R> {
  return {
    ...command,
    run(context) {
      const { call } = context;
      const typed = optionsIn(command, call);
      if (typed.file === undefined) return command.run(context);
      if (typed.text !== undefined) throw new Refusal('Give the sheet as text: or as file:, and not as both.');
      const tooLarge = `That file is over ${mostKiB} KiB, far more than one character needs. Upload a single sheet.`;
      const source = cleanText(toSource(context.upload(mostKiB * 1024, tooLarge)));
      if (source.length > LONGEST_SOURCE)
        throw new Refusal(
          `That sheet has more than ${LONGEST_SOURCE} characters. Cut it down to its numbers, skills and gear.`,
        );
      return context.performInstead(withOptions<Choices>(call, { file: undefined, source }));
    },
  };
}
