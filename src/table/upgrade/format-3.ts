// Upgrades a game from format 1 or 2 to format 3.

import type { Fight, Member } from '#rules/order-of-play';
import { type Character, characterIdsIn, characterKey, isHidden } from '#rules/state';
import { upgradePurpose } from '#rules/upgrade';
import { entryNumberSchema } from '#store/ids';
import { type Call, omit, pick, type StoredCall } from '#table/call';
import type { Face } from '#table/dice/faces';
import { type Entry, MOST_REPLAYED, type Replay, type Version } from '#table/journal/entry';
import type { System } from '#table/view/system';
import { clip, NAME_LIMIT, named } from '#text';
import type { UpgradeStep, Upgrading } from './step.ts';

/** An import in format 1 could store numbers above today's limits. Each such number is lowered to its limit. */
function upgradeCharacter(character: Character, { upgrade, sheetSchema }: System): Character {
  const sheet = upgrade?.sheet(character.sheet) ?? character.sheet;
  for (const issue of sheetSchema.safeParse(sheet).error?.issues ?? []) {
    if (issue.code !== 'too_big' || issue.origin !== 'number') continue;
    const holder = issue.path.slice(0, -1).reduce((part, key) => Reflect.get(part, key), sheet);
    Reflect.set(holder, issue.path.at(-1) ?? '', issue.maximum);
  }
  return { ...character, sheet };
}

/** An old **Save** button could give two characters the same name. This renames the older character. */
function withDistinctNames(characters: readonly Character[]): Character[] {
  const renamed = [...characters];
  for (const [index, character] of characters.entries()) {
    const others = renamed.filter((other, at) => at !== index && !isHidden(other));
    let { name } = character;
    for (let count = 2; !isHidden(character) && named(others, name); count++)
      name = `${clip(character.name, NAME_LIMIT - 6)} (${count})`;
    renamed[index] = { ...character, name };
  }
  return renamed;
}

function upgradeFight(fight: Fight | null | undefined): Fight | null {
  const upgradeMember = ({ footing, ...member }: Member & { footing?: Member['status'] }): Member => ({
    ...member,
    status: footing ?? member.status,
  });
  return fight ? { ...fight, members: fight.members.map(upgradeMember), left: fight.left?.map(upgradeMember) } : null;
}

/** Moves four flags out of `options` and onto the call itself. Drops the obsolete `on` option and `scene` field. */
function upgradeCall<One extends Call>(call: One): One {
  const flags = ['turn', 'anyway', 'later', 'missed'];
  const options = omit(call.options, ...flags, ...(call.command === 'amend' ? ['on'] : []));
  return { ...call, scene: undefined, ...pick(call.options, ...flags), options };
}

function upgradeVersion<One extends Version>(version: One & { amendments?: Version['reactions'] }): One {
  const withIds = (faces: readonly Face[]): Face[] =>
    faces.map((face) => ({ ...face, purpose: upgradePurpose(face.purpose) }));
  const { later, confirmed, page, gameId, scene, ...call }: Call & { scene?: unknown } = version.call;
  const reactions = version.amendments ?? version.reactions;
  return {
    ...version,
    call: { ...call, options: omit(call.options, 'dice') },
    amendments: undefined,
    reactions: reactions.map((reaction) => ({ ...reaction, on: upgradePurpose(reaction.on) })),
    faces: withIds(version.faces),
    spare: withIds(version.spare),
  };
}

/** Fills in the character's id, the target's id and a sample character's name. Format 1 did not store them. */
function withCharacter({ state }: Upgrading, { touched }: Entry, call: StoredCall): StoredCall {
  const characterId =
    call.characterId ?? (call.command.startsWith('character ') ? characterIdsIn(touched)[0] : undefined);
  const name = call.command === 'character sample' && state.characters.find(({ id }) => id === characterId)?.name;
  const { target = '' } = call.options;
  const targetId = call.targetId ?? named(state.characters, String(target))?.id;
  return { ...call, characterId, targetId, options: { ...(name && { name }), ...call.options } };
}

/**
 * In format 1, correcting a roll also applied any sheet edits made since that roll, but did not record which. This
 * works out which edits those were, and records them as later formats do.
 */
function correctionsAhead({ earlier }: Upgrading, { number, amends, touched }: Entry): Replay[] {
  if (amends === undefined) return [];
  const amended = earlier(amends).body;
  const between = Array.from({ length: Math.min(MOST_REPLAYED, number - amends - 1) }, (_, index) =>
    earlier(entryNumberSchema.parse(amends + 1 + index)),
  );
  return between.flatMap(({ kind, body, undoneBy, ...edit }) => {
    const wasMoved =
      kind === 'edit' && (undoneBy ?? Infinity) > number && edit.touched.some((key) => touched.includes(key));
    if (!wasMoved || !body || !amended) return [];
    const base = { ...body.before, ...(amended.base ?? amended.before) };
    return { entry: edit.number, ahead: true, call: body.call, reactions: [], faces: [], spare: [], rolls: [], base };
  });
}

function upgradeEntry(entry: Entry, game: Upgrading): Entry {
  // Format 1 did not record what an entry read, so this assumes that it read the characters involved.
  const { body, reads = entry.involved.map(characterKey) } = entry;
  const ahead = body && !entry.reads ? correctionsAhead(game, entry) : [];
  const version = body && upgradeVersion(body);
  const replays = ahead.length > 0 ? ahead : version?.replays?.map(upgradeVersion);
  return {
    ...entry,
    reads,
    partial: entry.partial ?? (body?.veiled && true),
    replayed: ahead.length > 0 ? ahead.map((replay) => replay.entry) : entry.replayed,
    body: version && { ...version, call: withCharacter(game, entry, version.call), replays },
  };
}

export const toFormat3: UpgradeStep = {
  format: 3,
  character: upgradeCharacter,
  fight: upgradeFight,
  settings: (settings, { upgrade }) => ({ ...settings, ...upgrade?.settings }),
  catalogue: (powers, { upgrade }) => (upgrade ? powers.map(upgrade.power) : powers),
  state: (state) => ({ ...state, characters: withDistinctNames(state.characters) }),
  call: upgradeCall,
  entry: upgradeEntry,
  // An old **Approve** button expired when anything in its `watch` list changed. It should wait for the GM instead.
  button: (button) => ({ ...button, watch: button.label === 'Approve' ? undefined : button.watch }),
  notice: ({ upgrade }) => upgrade?.notice,
};
