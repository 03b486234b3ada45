// Redacts one entry for /forget-me. It works on the stored JSON, so it can also redact a damaged game.

import { type Character, characterIdsIn } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import type { Caller } from '#table/action/action';
import { actorsIn, namesOfRoles, type StoredCall, targetsIn, valueInRole, withCharacters } from '#table/call';
import type { Card } from '#table/card/card';
import type { Body, Replay, StoredHead, Version } from '#table/journal/entry';
import type { Snapshot } from '#table/journal/snapshot';
import { mention, wholeNames } from '#text';

const SOMEONE = 'Someone';

/** The roles whose values may hold a character's name. */
const NAMING_ROLES = ['actor', 'target', 'recipient', 'cast', 'note', 'words'] as const;

/** The ids and names in one game that identify one user. */
export class Traces {
  /** The characters whose last owner was the user. */
  readonly ids = new Set<number>();
  readonly #names = new Set<string>();
  #pattern?: RegExp;

  /** `others` are the characters who stay in the game. Their names are never redacted. */
  constructor(
    readonly userId: string,
    readonly others: readonly Pick<Character, 'id' | 'name' | 'owner'>[],
    /** The options of a command in this game. */
    readonly specsOf: Caller['specsOf'],
  ) {}

  /** Notes the id and name if the user owned this character. Pass old snapshots too, to catch former names. */
  note({ id, name, owner }: Pick<Character, 'id' | 'name' | 'owner'>): void {
    if (owner === this.userId && !this.others.some((other) => other.id === id)) this.ids.add(id);
    if (!this.ids.has(id) || this.#names.has(name) || this.others.some((other) => other.name === name)) return;
    this.#names.add(name);
    this.#pattern = undefined;
  }

  isTheirKey(key: string): boolean {
    return characterIdsIn([key]).some((id) => this.ids.has(id));
  }

  /** Replaces mentions of the user and the names of their characters. Text that is just the user's id becomes empty. */
  redact(text: string): string {
    if (text === this.userId) return '';
    const unmentioned = text.replaceAll(mention(this.userId), SOMEONE.toLowerCase());
    if (this.#names.size === 0) return unmentioned;
    this.#pattern ??= wholeNames([...this.#names, ...this.others.map(({ name }) => name)]);
    return unmentioned.replace(this.#pattern, (name) => (this.#names.has(name) ? SOMEONE : name));
  }

  /** Redacts every string except command names. A character named `attack` must not alter stored /attack calls. */
  redactJson(json: string): string {
    return JSON.stringify(JSON.parse(json), (key, value) =>
      typeof value === 'string' && key !== 'command' ? this.redact(value) : value,
    );
  }
}

export function isAboutThem(traces: Traces, call: StoredCall): boolean {
  return actorsIn(call)?.every((id) => traces.ids.has(id)) || Object.values(call.options).includes(traces.userId);
}

function isWhisperToThem(traces: Traces, call: StoredCall): boolean {
  const isWhisper = valueInRole(traces.specsOf(call.command), call.options, 'words') !== undefined;
  return isWhisper && targetsIn(call)?.every((id) => traces.ids.has(id)) === true;
}

export function redactCall(traces: Traces, call: StoredCall): StoredCall {
  const specs = traces.specsOf(call.command);
  const options = { ...call.options };
  for (const name of namesOfRoles(specs, ...NAMING_ROLES).filter((one) => one in options))
    options[name] = traces.redact(String(options[name]));
  const remaining = (ids: number[] = [], names: string[]): number[] => {
    const others = ids.filter((id) => !traces.ids.has(id));
    // The user may have typed only part of the name, which `redact` would miss, so the whole option is replaced.
    if (others.length < ids.length) for (const name of names) if (name in options) options[name] = SOMEONE;
    return others.length > 0 ? others : ids;
  };
  const actorIds = remaining(actorsIn(call), namesOfRoles(specs, 'actor'));
  const targetIds = remaining(targetsIn(call), namesOfRoles(specs, 'target', 'recipient'));
  return withCharacters({ ...call, options }, actorIds, targetIds);
}

/** Removes the user from a snapshot, so that an undo cannot restore their characters, ownership or GM role. */
function redactSnapshot(traces: Traces, snapshot: Snapshot): Snapshot {
  const parts = Object.entries(snapshot).filter(([key]) => !traces.isTheirKey(key));
  return Object.fromEntries(
    parts.map(([key, part]) => {
      if (key === 'gms') return [key, (part as string[]).filter((gm) => gm !== traces.userId)];
      const character = part as Character | null;
      if (character?.owner !== traces.userId) return [key, part];
      return [key, { ...character, owner: traces.others.find(({ id }) => id === character.id)?.owner ?? null }];
    }),
  );
}

function redactCards<Cards extends Pick<Body, 'card' | 'veiled'>>(traces: Traces, cards: Cards): Cards {
  const redacted = ({ title, lines, outcome, subject, ...card }: Card): Card => ({
    ...card,
    title: traces.redact(title),
    lines: lines.map((line) => traces.redact(line)),
    outcome: outcome && traces.redact(outcome),
    subject: subject && traces.redact(subject),
  });
  return { ...cards, card: redacted(cards.card), veiled: cards.veiled && redacted(cards.veiled) };
}

function redactVersion<One extends Version>(traces: Traces, version: One): One {
  const call = redactCall(traces, version.call);
  return { ...version, call, base: version.base && redactSnapshot(traces, version.base) };
}

type IsErased = (entry: EntryNumber) => boolean;

/** Returns the redacted body, or null if the whole entry must be erased. */
export function redactBody(traces: Traces, head: StoredHead, body: Body, isErased: IsErased): Body | null {
  // An amendment is erased along with the entry that it replaces, no matter who made the amendment.
  const isTheirs = head.amends === undefined ? head.userId === traces.userId : isErased(head.amends);
  if (isTheirs || isAboutThem(traces, body.call) || isWhisperToThem(traces, body.call)) return null;
  const replays = body.replays?.map(({ retold, ...replay }): Replay => {
    // Blank what was done, but keep the dice, so that /dice verify can still check them.
    if (isErased(replay.entry))
      return { ...replay, call: { command: '', options: {} }, reactions: [], base: undefined };
    return { ...redactVersion(traces, replay), retold: retold && redactCards(traces, retold) };
  });
  const before = body.before && redactSnapshot(traces, body.before);
  return { ...redactCards(traces, redactVersion(traces, body)), before, replays };
}

/** An erased entry keeps its `touched` keys, so that undos and replays can still tell what it changed. */
export function redactHead(traces: Traces, head: StoredHead, isErased: boolean): StoredHead {
  if (isErased) return { ...head, userId: null, channelId: null, users: [], opens: undefined };
  return {
    ...head,
    userId: head.userId === traces.userId ? null : head.userId,
    users: head.users.filter((user) => user !== traces.userId),
    touched: head.touched.filter((key) => !traces.isTheirKey(key)),
    opens: head.opens?.filter(({ characterId }) => !traces.ids.has(characterId)),
  };
}
