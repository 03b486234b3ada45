// Takes a game from format 2 to format 3. Format 1 is a subset of format 2. Running any part twice changes nothing more.

import type { Fight, Member, MemberStatus } from '../../rules/order-of-play.ts';
import type { Character, GameState, Options } from '../../rules/state.ts';
import { CHARACTER_LIMIT, characterIdsIn, characterKey, isHidden } from '../../rules/state.ts';
import { upgradePurpose } from '../../rules/upgrade.ts';
import type { EntryNumber } from '../../store/ids.ts';
import { entryNumberSchema } from '../../store/ids.ts';
import { troubleOf } from '../../store/sql.ts';
import { clip } from '../../text/markup.ts';
import type { Named } from '../../text/names.ts';
import { NAME_LIMIT, named } from '../../text/names.ts';
import type { Call, StoredCall } from '../call.ts';
import { omit } from '../call.ts';
import type { Button } from '../card/button.ts';
import type { Face } from '../dice/faces.ts';
import type { Entry, Replay, Version } from '../journal/entry.ts';
import { MOST_REPLAYED } from '../journal/entry.ts';
import type { Snapshot } from '../journal/snapshot.ts';
import type { Wait } from '../post/waits.ts';
import { awaitedUsers } from '../post/waits.ts';
import type { System } from '../view/system.ts';

/** Data that is too damaged to upgrade is left as it is, and refused when it is read. */
function unlessDamaged<Old>(upgrade: (old: Old) => unknown, old: unknown): unknown {
  try {
    return upgrade(old as Old);
  } catch (error) {
    if (troubleOf(error)) throw error;
    return old;
  }
}

/** Format 1 could import numbers that no play produces. Each is brought down to its limit. */
function upgradeCharacter({ upgrade, sheetSchema }: System, character: Character): Character {
  const sheet = upgrade?.sheet(character.sheet) ?? character.sheet;
  for (const issue of sheetSchema.safeParse(sheet).error?.issues ?? []) {
    if (issue.code !== 'too_big' || issue.origin !== 'number') continue;
    const holder = issue.path.slice(0, -1).reduce((part, key) => Reflect.get(part, key), sheet);
    Reflect.set(holder, issue.path.at(-1) ?? '', issue.maximum);
  }
  return { ...character, sheet };
}

/** An old **Save** could bring back a deleted character beside a newer namesake. The one that came back gives way. */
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

function upgradeCatalogue({ upgrade }: System, powers: Named[]): Named[] {
  return upgrade ? powers.map(upgrade.power) : powers;
}

function upgradeFight(fight: Fight | null | undefined): Fight | null {
  const upgradeMember = ({ footing, ...member }: Member & { footing?: MemberStatus }): Member => ({
    ...member,
    status: footing ?? member.status,
  });
  return fight ? { ...fight, members: fight.members.map(upgradeMember), left: fight.left?.map(upgradeMember) } : null;
}

function upgradeSettings({ upgrade }: System, settings: Options): Options {
  return { ...settings, ...upgrade?.settings };
}

export function upgradeState(system: System, old: unknown): unknown {
  return unlessDamaged(({ fight, catalogue, characters, ...state }: GameState) => {
    if (characters.length > CHARACTER_LIMIT) return old;
    const upgraded = withDistinctNames(characters.map((character) => upgradeCharacter(system, character)));
    return {
      ...state,
      settings: upgradeSettings(system, state.settings),
      fight: upgradeFight(fight),
      catalogue: upgradeCatalogue(system, catalogue),
      characters: upgraded,
    };
  }, old);
}

function upgradeSnapshot(system: System, snapshot: Snapshot): Snapshot {
  const upgraded = Object.entries(snapshot).map(([key, part]) => {
    if (key === 'catalogue') return [key, upgradeCatalogue(system, part as Named[])];
    if (key === 'settings') return [key, upgradeSettings(system, part as Options)];
    if (key === 'fight') return [key, upgradeFight(part as Fight)];
    return [key, part && characterIdsIn([key]).length > 0 ? upgradeCharacter(system, part as Character) : part];
  });
  return Object.fromEntries(upgraded);
}

/** The table's own flags travelled among the options. `on` and `scene` were noted by format 1, and never needed. */
function upgradeCall({ scene: _, ...call }: Call & { scene?: unknown }): Call {
  const flags = ['turn', 'anyway', 'later', 'missed'];
  const given = Object.entries(call.options).filter(([name]) => flags.includes(name));
  return {
    ...call,
    ...Object.fromEntries(given),
    options: omit(call.options, ...flags, ...(call.command === 'amend' ? ['on'] : [])),
  };
}

function upgradeVersion<One extends Version>(
  system: System,
  version: One & { amendments?: Version['reactions'] },
): One {
  const withIds = (faces: readonly Face[]): Face[] =>
    faces.map((face) => ({ ...face, purpose: upgradePurpose(face.purpose) }));
  const { later, confirmed, page, gameId, ...call } = upgradeCall(version.call);
  return {
    ...version,
    call: { ...call, options: omit(call.options, 'dice') },
    amendments: undefined,
    reactions: (version.amendments ?? version.reactions).map((reaction) => ({
      ...reaction,
      on: upgradePurpose(reaction.on),
    })),
    faces: withIds(version.faces),
    spare: withIds(version.spare),
    base: version.base && upgradeSnapshot(system, version.base),
  };
}

/** What is known of the game while its entries are upgraded, oldest first. */
export interface Upgrading {
  system: System;
  state: GameState;
  /** An entry that has been upgraded already. */
  earlier(number: EntryNumber): Entry;
}

/** Format 1 found a sheet's character or a target by name, and did not note the name that it gave to a sample. */
function withCharacter({ state }: Upgrading, { touched }: Entry, call: StoredCall): StoredCall {
  const characterId =
    call.characterId ?? (call.command.startsWith('character ') ? characterIdsIn(touched)[0] : undefined);
  const name = call.command === 'character sample' && state.characters.find(({ id }) => id === characterId)?.name;
  const targetId = call.targetId ?? named(state.characters, String(call.options.target ?? ''))?.id;
  return { ...call, characterId, targetId, options: { ...(name && { name }), ...call.options } };
}

/** An amendment of format 1 put every correction to its sheets in front of the entry that it amended, and kept no record. */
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

export function upgradeEntry(game: Upgrading, old: unknown): unknown {
  const { system } = game;
  return unlessDamaged((entry: Entry): Entry => {
    // Format 1 noted no reads. Its entries are taken to have read whom they name.
    const { body, reads = entry.involved.map(characterKey) } = entry;
    const ahead = body && !entry.reads ? correctionsAhead(game, entry) : [];
    const version = body && upgradeVersion(system, body);
    return {
      ...entry,
      reads,
      partial: entry.partial ?? (body?.veiled && true),
      replayed: ahead.length > 0 ? ahead.map((replay) => replay.entry) : entry.replayed,
      chances: entry.chances.filter((chance) => chance.until !== undefined && !('defence' in chance && chance.defence)),
      body: version && {
        ...version,
        call: withCharacter(game, entry, version.call),
        before: version.before && upgradeSnapshot(system, version.before),
        replays: ahead.length > 0 ? ahead : version.replays?.map((replay) => upgradeVersion(system, replay)),
      },
    };
  }, old);
}

/** Format 1 had a request for approval go stale before it was judged. A terminal's own list of labels has no calls. */
export function upgradeButtons(old: unknown): unknown {
  return unlessDamaged(
    (buttons: Partial<Button>[]) =>
      buttons.map((button) => ({
        ...button,
        call: button.call && upgradeCall(button.call),
        watch: button.label === 'Approve' ? undefined : button.watch,
      })),
    old,
  );
}

/** Whoever was awaited had been pinged. */
export function upgradeWait(
  state: GameState,
  wait: Omit<Wait, 'dueAt' | 'obstacle'>,
): Omit<Wait, 'dueAt' | 'obstacle'> {
  const ownerOf = (id: number): string | null => state.characters.find((one) => one.id === id)?.owner ?? null;
  return {
    ...wait,
    players: wait.players.map((player) => ({ ...player, owner: ownerOf(player.id) })),
    requests: [],
    pinged: awaitedUsers(state).map((userId) => ({ userId })),
  };
}
