// The game as it now stands to have gone. The journal lists amendments where they were made; here each has taken its place.
import { characterIdsIn, type GameState } from '../../rules/state.ts';
import type { OpenGame } from '../open-game.ts';
import { type Entry, type EntryNumber, type Head, keysUsedBy, type Replay, stands } from './entry.ts';
import { restore, type Snapshot } from './snapshot.ts';

/** The current version of one entry. */
export interface Step {
  /** The entry as it was first made. */
  origin: Head;
  /** Its place in time: its number, unless `/fix` has moved it ahead of another. */
  place: number;
  /** The newest entry that has its card, and the one that has its version. */
  card: Head;
  holder: Head;
  writes: string[];
  uses: string[];
  /** Nothing, if it was erased or trimmed. */
  version(): (Omit<Replay, 'entry'> & { base: Snapshot }) | undefined;
}

function once<Value>(work: () => Value): () => Value {
  let done: { value: Value } | undefined;
  return () => {
    done ??= { value: work() };
    return done.value;
  };
}

function firstVersion({ journal, state }: OpenGame, origin: Head): Step['version'] {
  return once(() => {
    const { body } = journal.get(origin.number);
    if (!body?.before) return undefined;
    // Format 1 found a sheet's character by name, and did not note the name that it gave to a sample.
    const characterId =
      body.call.characterId ??
      (body.call.command.startsWith('character ') ? characterIdsIn(origin.touched)[0] : undefined);
    const name =
      body.call.command === 'character sample' && state.characters.find(({ id }) => id === characterId)?.name;
    return {
      ...body,
      call: { ...body.call, characterId, options: { ...(name && { name }), ...body.call.options } },
      base: body.before,
    };
  });
}

function supersede(step: Step, holder: Head, version: Omit<Replay, 'entry'> | null | undefined): void {
  const base = version?.base;
  step.holder = holder;
  step.writes = base ? Object.keys(base) : [...step.writes, ...holder.touched];
  step.uses = [...step.writes, ...keysUsedBy(holder)];
  step.version = () => (version && base ? { ...version, base } : undefined);
}

function applyAmendment(steps: Map<EntryNumber, Step>, amendment: Entry): void {
  const amended = amendment.amends && steps.get(amendment.amends);
  for (const number of amendment.replayed ?? []) {
    const [step, replay] = [steps.get(number), amendment.body?.replays?.find(({ entry }) => entry === number)];
    if (step) supersede(step, amendment, replay);
    if (step && replay?.ahead) step.place = amended ? amended.place - 0.5 : 0;
  }
  if (!amended) return;
  // Format 1 moved every correction to these sheets ahead of the roll, and kept no record of it.
  for (const step of amendment.reads ? [] : steps.values()) {
    if (
      step.origin.kind !== 'edit' ||
      step.place <= amended.place ||
      !step.writes.some((key) => amendment.touched.includes(key))
    )
      continue;
    const [own, first] = [step.version(), amended.version()];
    step.place = amended.place - 0.5;
    step.version = () => own && first && { ...own, base: { ...own.base, ...first.base } };
  }
  supersede(amended, amendment, amendment.body);
  amended.card = amendment;
  steps.set(amendment.number, amended);
}

/** The step that this entry is a version of, and every later one, in order. */
export function timelineFrom(open: OpenGame, entry: Head): [Step, ...Step[]] {
  let origin = entry;
  while (origin.amends !== undefined && origin.amends < origin.number) origin = open.journal.get(origin.amends);
  const stepOf = (head: Head): Step => ({
    ...{ origin: head, card: head, holder: head, place: head.number, writes: head.touched, uses: keysUsedBy(head) },
    version: firstVersion(open, head),
  });
  const first = stepOf(origin);
  const steps = new Map([[origin.number, first]]);
  for (const head of open.journal.headsFrom(origin.number)) {
    if (head.number === origin.number || !(stands(head) || head.kind === 'note')) continue;
    if (head.amends === undefined) steps.set(head.number, stepOf(head));
    else applyAmendment(steps, open.journal.get(head.number));
  }
  const later = [...new Set(steps.values())].filter((step) => step !== first && step.place >= first.place);
  return [first, ...later.sort((a, b) => a.place - b.place)];
}

/** The state before these steps, and the keys whose values then can no longer be known. */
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
