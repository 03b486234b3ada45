import type { z } from 'zod';
import { aimSheet, isPreparing, mayBeNpc, npcOptions, ownerButton, writingCharacter } from '#commands/lib/editing';
import { inRole, newName, text, unlisted, whole } from '#commands/lib/options';
import { doubtAbout } from '#commands/lib/sheets';
import type { Mechanics } from '#rules/mechanics';
import type { Pool } from '#rules/pools';
import type { Options, Ruleset } from '#rules/state';
import {
  type Action,
  type ChoicesOf,
  type Declaration,
  type GameCommand,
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

// What /character paste and /character import share: a preview in private, and a sheet that is written on **Save**.

/** What is kept of a file. It is well within what an export takes as one text. */
const LONGEST_SOURCE = 15_000;

export const sourceOptions = {
  name: inRole('sheet', newName('Whose it is (default: the name in the sheet, or your current character)')),
  ...npcOptions,
  source: unlisted(text('The sheet, as it was read from a file', LONGEST_SOURCE)),
};

export const LONGEST_PASTE = 4000;
export const pastedText = text('The sheet, as your book or your notes have it (default: a form)', LONGEST_PASTE)
  .unwrap()
  .meta({ lines: true })
  .optional();

type Choices = ChoicesOf<typeof sourceOptions> & { text?: string; file?: string };
export type SourceReader<R extends Ruleset> = (
  text: string,
  table: TableRules<R> & { sheet: R['sheet']; isNew: boolean },
) => Source<R['sheet']>;

/** The points that a sheet gives go only to a new character, or where the option of that pool's name asks. */
function withPointsKept<R extends Ruleset>(
  { pools }: Mechanics<R>,
  sheet: R['sheet'],
  old: R['sheet'] | undefined,
  choices: object,
): R['sheet'] {
  return pools.reduce(
    (all, pool) =>
      old ? pool.holding(all, Math.min(pool.most(all), Reflect.get(choices, pool.name) ?? pool.of(old))) : all,
    sheet,
  );
}

export function poolOptions<Sheet>(pools: readonly Pool<Sheet>[]): z.ZodRawShape {
  return Object.fromEntries(pools.map(({ name, many }) => [name, unlisted(whole(`${many} in hand`, 0, 99_999))]));
}

/** `example` shows how to write a sheet. */
export function saving<R extends Ruleset>(
  readSource: SourceReader<R>,
  example: string,
): Pick<Action<R, Choices>, 'aim' | 'check' | 'resolve' | 'tell'> {
  const sourceIn = (
    { text, source }: Choices,
    { settings, catalogue }: TableRules<R>,
    sheet: R['sheet'],
    isNew: boolean,
  ): Source<R['sheet']> => readSource(source ?? text ?? '', { settings, catalogue, sheet, isNew });
  const writing = writingCharacter<R, Choices & { name: string }>((sheet, choices, scene, isNew) => {
    const { pieces } = sourceIn(
      choices,
      { settings: scene.read('settings'), catalogue: scene.read('catalogue') },
      sheet,
      isNew,
    );
    return {
      sheet: withPointsKept(scene.mechanics, readPieces(pieces, sheet).sheet, isNew ? undefined : sheet, choices),
      events: [],
    };
  });

  return {
    aim(caller, choices) {
      const { view } = caller;
      if ((choices.text ?? choices.source) === undefined) throw new Refusal('Add file:, with the sheet to read.');
      const written = choices.name ?? sourceIn(choices, view, view.system.mechanics.blank(0), true).name;
      const name = written === undefined ? namedOrCurrentCharacter(caller)?.name : clip(written, NAME_LIMIT);
      if (!name || !fold(name)) throw new Refusal('The sheet has no name. Start it with one, or add name:.');
      const { actorId } = aimSheet(caller, { ...choices, name }, false);
      // Players may have come since a preview that took the sheet for the GM's own, and the card would now be posted.
      const isDoubtful = caller.call.confirmed && mayBeNpc(caller, actorId, choices) && !isPreparing(caller);
      return { actorId, options: { name, ...(isDoubtful && { hidden: true }) } };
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
      const isUnsaid = mayBeNpc(caller, actorId, choices);
      const asNpc = isUnsaid && !isPreparing(caller);
      const asOwn = isUnsaid && !asNpc;
      const whose = asOwn
        ? ' your own character, whose sheet any player who joins can read'
        : asNpc
          ? ', as a hidden NPC unless you make it yours'
          : '';
      const name = bold(old?.name ?? choices.name ?? '');
      const taken =
        old?.owner && old.owner !== caller.userId && (choices.npc || choices.hidden)
          ? ` It takes ${name} from ${mention(old.owner)}, as an NPC.`
          : '';
      const lead = old ? `This would change ${name}’s sheet.${taken}` : `This would make ${name}${whose}.`;
      const lines = previewLines(
        view,
        { ...account, sheet: withPointsKept(mechanics, account.sheet, old?.sheet, {}) },
        old?.sheet,
        kept,
      );
      const doubt = old ? [] : doubtAbout('character', choices.name ?? '', playable(caller), 'give the whole name');
      // A new character's id is settled when it is saved.
      const pages = { ...withOptions<Choices>(call, { name: choices.name }), characterId: old?.id };
      const save = { ...pages, page: undefined };
      const points = Object.fromEntries(differing.map((pool) => [pool.name, pool.of(account.sheet)]));
      const buttons = [
        ownerButton('Save', save, asNpc ? { hidden: true } : {}, 'primary'),
        ...(asNpc ? [ownerButton('Make it mine', save, { npc: false })] : []),
        ...(asOwn ? [ownerButton('Save as an NPC', save, { hidden: true })] : []),
        ...(kept.length > 0 ? [ownerButton('Take its points too', withOptions<Options>(save, points), {})] : []),
      ];
      throw new Question(sections([lead, ...doubt], lines).join('\n'), buttons, { pages });
    },
    resolve: (scene, intent) =>
      writing.resolve(scene, { ...intent, choices: { ...intent.choices, name: intent.choices.name ?? '' } }),
    tell: (view, telling) =>
      writing.tell({ ...view, action: undefined, choices: { name: view.own.character.name } }, telling),
  };
}

/** The command, with any uploaded file read once into its `source`, so that **Save** and a replay need no file. */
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
      const source = cleanText(
        toSource(
          context.upload(
            mostKiB * 1024,
            `That file is over ${mostKiB} KiB, far more than one character needs. Upload a single sheet.`,
          ),
        ),
      );
      if (source.length > LONGEST_SOURCE)
        throw new Refusal(
          `That sheet has more than ${LONGEST_SOURCE} characters. Cut it down to its numbers, skills and gear.`,
        );
      return context.performInstead(withOptions<Choices>(call, { file: undefined, source }));
    },
  };
}
