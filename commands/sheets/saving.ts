import { aimSheet, isPreparing, mayBeNpc, ownerButton, writeCharacter, writtenSheetCard } from '#commands/lib/editing';
import { doubtAbout, meantButtons } from '#commands/lib/sheets';
import type { Options, Ruleset } from '#rules/state';
import {
  type Action,
  type Button,
  type Call,
  type Caller,
  namedOrCurrentCharacter,
  playable,
  Question,
  Stale,
  type TableRules,
  withCharacters,
  withOptions,
} from '#table';
import { bold, clip, fold, mention, NAME_LIMIT, quoted, Refusal } from '#text';
import { TWO_BLOCKS } from './blocks.ts';
import { aimCast, castCard } from './cast.ts';
import { type Block, CLASH } from './pieces.ts';
import { previewLines } from './preview.ts';
import { type Armed, type Choices, readBlock } from './source.ts';

// Shared by /character paste and /character import. Both show a private preview, and write the sheets on **Save**.

type Owner = 'gm' | 'npc' | undefined;
export type SourceReader<R extends Ruleset> = (text: string, table: TableRules<R>) => Block<R['sheet']>[];

const MOST_CLASHES = 2;

const OWNER_REMARKS = {
  gm: ' your own character, whose sheet any player who joins can read',
  npc: ', as a hidden NPC unless you make it yours',
};

/** Guesses whether a GM's new sheets are their own characters or NPCs. Returns undefined if no guess is needed. */
function assumedOwner(caller: Caller, ids: readonly number[], choices: Choices): Owner {
  if (!ids.some((id) => mayBeNpc(caller, id, choices))) return undefined;
  return isPreparing(caller) && ids.length === 1 ? 'gm' : 'npc';
}

function previewLead(caller: Caller, ids: readonly number[], owner: Owner, choices: Choices): string[] {
  const { name = '', npc, hidden } = choices;
  const kind = hidden || owner === 'npc' ? 'hidden NPC' : npc && 'NPC';
  if (ids.length > 1) return [`This would save ${ids.length} sheets${kind ? `, the new ones as ${kind}s` : ''}.`];
  const old = caller.view.characters.find(({ id }) => id === ids[0]);
  const player = old?.owner && old.owner !== caller.userId && mention(old.owner);
  const whose = kind
    ? `It takes ${bold(old?.name ?? name)} from ${player}, as an NPC`
    : `${player} plays them, and all can read it`;
  if (old) return [`This would change ${bold(old.name)}’s sheet.${player ? ` ${whose}.` : ''}`];
  const remark = owner ? OWNER_REMARKS[owner] : kind && `, as ${hidden ? 'a hidden' : 'an'} NPC`;
  return [`This would make ${bold(name)}${remark || ''}.`, ...doubtAbout('character', name, playable(caller), '')];
}

function askForName(call: Call): Question {
  const form = { title: 'Whose sheet is it?', fields: [{ name: 'name', label: 'Name', required: true }] };
  const naming: Button = { label: 'Give a name', style: 'primary', call, form, reuse: 'always' };
  return new Question('The sheet has no name. Give one here, or with name:.', [naming], { opensForm: true });
}

/** `example` is shown if the text is unreadable, and `correcting` gives the buttons that let the user mend the text. */
export function saving<R extends Armed>(
  readSource: SourceReader<R>,
  example: string,
  correcting: (call: Call) => Button[] = () => [],
): Pick<Action<R, Choices>, 'aim' | 'check' | 'resolve' | 'tell'> {
  const blocksOf = ({ text = '', source = text, name }: Choices, table: TableRules<R>): Block<R['sheet']>[] =>
    readSource(source, table).map((block, index) => ({
      ...block,
      name: (index === 0 && name) || (fold(block.name) && clip(block.name, NAME_LIMIT)),
    }));
  // A call has `gmOptions` if /fix is correcting it. /fix shows no preview, and opens no form.
  const refusal = (why: string, call: Call): Refusal =>
    call.gmOptions ? new Refusal(why) : new Question(why, correcting(call));
  return {
    aim(caller, choices) {
      if ((choices.text ?? choices.source) === undefined) throw new Refusal('Add file:, with the sheet to read.');
      try {
        const names = blocksOf(choices, caller.view).map(({ name }) => name);
        const cast = names.length > 1 ? aimCast(caller, names, choices) : undefined;
        const name = names[0] || namedOrCurrentCharacter(caller)?.name;
        if (!name) throw askForName(caller.call);
        const actorId = cast?.[0] ?? aimSheet(caller, { ...choices, name }, false).actorId;
        // Once the game has players, a GM's new sheet is saved as a hidden NPC unless the GM has said otherwise.
        const isHidden = caller.call.confirmed && assumedOwner(caller, cast ?? [actorId], choices) === 'npc';
        return { actorId, actorIds: cast, options: { ...(!cast && { name }), ...(isHidden && { hidden: true }) } };
      } catch (error) {
        const isFaultOfText = error instanceof Refusal && !(error instanceof Question || error instanceof Stale);
        throw isFaultOfText ? refusal(error.message, caller.call) : error;
      }
    },
    check(caller, { actorId, actorIds: ids = [actorId], choices }) {
      const { call, view } = caller;
      if (call.confirmed) return;
      const olds = ids.map((id) => view.characters.find((one) => one.id === id));
      const all = blocksOf(choices, view).map((block, index) =>
        readBlock(view.system.mechanics, view.settings, block, olds[index]?.sheet, choices),
      );
      const only = all.length === 1 ? all[0] : undefined;
      const such = only?.unread[0] ? `, such as ${quoted(only.unread[0].text)}` : '';
      if (only?.read.every(({ as }) => !as))
        throw refusal(`Nothing in that could be read${such}. Write it as ${example}.`, call);
      const isClash = ({ reason }: { reason?: string }): unknown => reason?.startsWith(CLASH);
      const whom = all.find(({ unread }) => unread.filter(isClash).length > MOST_CLASHES)?.name;
      if (whom) throw refusal(`So much is given twice for ${whom} that it may be two characters. ${TWO_BLOCKS}`, call);
      if (call.gmOptions) return;

      const owner = assumedOwner(caller, ids, choices);
      const { lines, isCut } = previewLines(view, previewLead(caller, ids, owner, choices), all, choices['show-all']);
      const oldIds = olds.flatMap((one) => one?.id ?? []);
      const aimed = withCharacters(withOptions<Choices>(call, { name: only?.name ?? choices.name }), only && oldIds);
      const pages = { ...aimed, characterIds: only || oldIds.length === 0 ? undefined : oldIds };
      const save = { ...withOptions<Choices>(pages, { 'show-all': undefined }), page: undefined };
      const offers: [string, Options | false | undefined][] = [
        ['Save', owner === 'npc' ? { hidden: true } : {}],
        [only ? 'Make it mine' : 'Make them mine', owner === 'npc' && { npc: false }],
        ['Save as an NPC', owner === 'gm' && { hidden: true }],
        ['Take its points too', only?.points],
      ];
      const again = (label: string, option: keyof Choices): Button => ({
        label,
        call: { ...withOptions<Options>(pages, { [option]: true }), page: 0 },
        reuse: 'always',
      });
      const buttons: Button[] = [
        ...offers.flatMap(([label, options], index) =>
          options ? ownerButton(label, save, options, index ? undefined : 'primary') : [],
        ),
        ...(only && !only.old ? meantButtons(only.name, playable(caller), save) : []),
        // With the ids, /forget-me finds this button too.
        ...correcting({ ...call, characterIds: only?.old ? oldIds : pages.characterIds }),
        ...(all.some((one) => one.hasOldGear) ? [again('Remove the old gear', 'remove-gear')] : []),
        ...(isCut ? [again('Show all', 'show-all')] : []),
      ];
      throw new Question(lines.join('\n'), buttons, { pages });
    },
    resolve(scene, { actorId, actorIds: ids = [actorId], userId, choices }) {
      const settings = scene.read('settings');
      const blocks = blocksOf(choices, { settings, catalogue: scene.read('catalogue') });
      for (const [index, block] of blocks.entries()) {
        const id = ids[index];
        if (id === undefined) throw new Refusal('That text holds several characters. Use /undo, and paste it again.');
        const old = scene.find(id);
        const { sheet } = readBlock(scene.mechanics, settings, block, old?.sheet, choices, scene.read('clock'));
        // In a cast, `npc:` and `hidden:` are for the new characters only.
        const whose = old && ids.length > 1 ? {} : { ...choices, name: block.name };
        writeCharacter(scene, id, userId, whose, () => ({ sheet, events: [] }));
      }
    },
    // The preview has already asked whether another character was meant.
    tell: (view, telling) => (view.actors.length > 1 ? castCard(view, telling) : writtenSheetCard(view, {})),
  };
}
