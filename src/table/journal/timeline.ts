// The timeline lists entries in the order of play. An amendment takes the position of the entry that it replaces.

import type { GameState } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import { type Entry, type Head, keysUsedBy, type Replay, stands } from './entry.ts';
import type { OpenGame } from './open-game.ts';
import { restore, type Snapshot } from './snapshot.ts';

/** One position in the timeline: an entry, with all its amendments applied. */
export interface Step {
  /** The entry as it was first made. */
  origin: Head;
  /** The position in the timeline. This is the entry's number, unless `/fix` has moved the entry earlier. */
  place: number;
  /** The entry that stores the current card. */
  cardEntry: Head;
  /** The entry that stores the current call and dice. */
  versionEntry: Head;
  writes: string[];
  uses: string[];
  /** The entry's current call and dice, unless /forget-me erased them or an old export left them out. */
  version(): (Omit<Replay, 'entry'> & { base: Snapshot }) | undefined;
}

/** The entry's body is read once, and only if it is needed. */
function firstVersion({ journal }: OpenGame, origin: Head): Step['version'] {
  let entry: Entry | undefined;
  let version: ReturnType<Step['version']>;
  return () => {
    entry ??= journal.get(origin.number);
    version ??= entry.body?.before && { ...entry.body, base: entry.body.before };
    return version;
  };
}

function supersede(step: Step, versionEntry: Head, version: Omit<Replay, 'entry'> | null | undefined): void {
  const base = version?.base;
  step.versionEntry = versionEntry;
  step.writes = base ? Object.keys(base) : [...step.writes, ...versionEntry.touched];
  step.uses = [...step.writes, ...keysUsedBy(versionEntry)];
  step.version = () => (version && base ? { ...version, base } : undefined);
}

/** Whether the amendment moved this sheet edit to an earlier place in the history. */
function movesAhead({ body }: Entry, { origin }: Step): boolean {
  return body?.replays?.some(({ entry, ahead }) => ahead && entry === origin.number) === true;
}

function applyAmendment(steps: Map<EntryNumber, Step>, amendment: Entry): void {
  const amended = amendment.amends && steps.get(amendment.amends);
  for (const number of amendment.replayed ?? []) {
    const step = steps.get(number);
    if (!step) continue;
    const replay = amendment.body?.replays?.find(({ entry }) => entry === number);
    supersede(step, amendment, replay);
    if (replay?.ahead) step.place = amended ? amended.place - 0.5 : 0;
  }
  if (!amended) return;

  supersede(amended, amendment, amendment.body);
  amended.cardEntry = amendment;
  steps.set(amendment.number, amended);
}

/** Returns the timeline from `entry` onwards. If `entry` is an amendment, the timeline starts at its original. */
export function timelineFrom(open: OpenGame, entry: Head, from?: EntryNumber): [Step, ...Step[]] {
  const stepOf = (head: Head): Step => {
    const entries = { origin: head, cardEntry: head, versionEntry: head };
    const version = firstVersion(open, head);
    return { place: head.number, writes: head.touched, uses: keysUsedBy(head), version, ...entries };
  };
  const first = stepOf(open.journal.originOf(entry));
  const start = from ?? first.origin.number;
  const steps = new Map<EntryNumber, Step>();
  let earliest = start;
  for (const head of open.journal.headsFrom(start)) {
    if (head.number === first.origin.number) steps.set(head.number, first);
    else if (!(stands(head) || head.kind === 'note')) continue;
    else if (head.amends === undefined) steps.set(head.number, stepOf(head));
    else {
      const amendment = open.journal.get(head.number);
      // The amendment applied this sheet edit before an older entry, so the timeline must start at that older entry.
      if (movesAhead(amendment, first) && open.journal.originOf(head).number < earliest)
        earliest = open.journal.originOf(head).number;
      applyAmendment(steps, amendment);
    }
  }
  if (earliest < start) return timelineFrom(open, entry, earliest);
  const all = [...new Set(steps.values())].sort((a, b) => a.place - b.place);
  return [first, ...all.slice(all.indexOf(first) + 1)];
}

/** Returns the state as it was before `steps`. `lost` lists the keys whose old values were erased. */
export function rewind({ system, state }: OpenGame, steps: readonly Step[]): { state: GameState; lost: Set<string> } {
  const then: Snapshot = {};
  const lost = new Set<string>();
  for (const step of steps) {
    for (const key of step.writes.filter((key) => !(key in then) && !lost.has(key))) {
      const base = step.version()?.base;
      if (base) then[key] = base[key];
      else lost.add(key);
    }
  }
  return { state: restore(system, state, then), lost };
}
