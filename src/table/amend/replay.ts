// Rewinds to an entry, resolves it again, and then replays each later entry that depends on what has changed.

import { differs } from '#rules/differs';
import { isInFight } from '#rules/order-of-play';
import type { Intent, Replaying } from '#rules/scene';
import { type Character, characterIdsIn, dependsOn, type GameState, isHidden } from '#rules/state';
import { type Action, intentOf, type StoredIntent } from '#table/action/action';
import { actorsIn, type OptionRole, type StoredCall, targetsIn, valueInRole, withCharacters } from '#table/call';
import type { Face } from '#table/dice/faces';
import type { Ledger } from '#table/dice/ledger';
import { Roller, rehearsalDice } from '#table/dice/roller';
import { MOST_REPLAYED, MOST_REWOUND, type Replay } from '#table/journal/entry';
import type { OpenGame } from '#table/journal/open-game';
import { changedKeys, restore, type Snapshot, snapshotOf } from '#table/journal/snapshot';
import { rewind, type Step } from '#table/journal/timeline';
import { resolveAction } from '#table/play/perform';
import type { Report } from '#table/view/view';
import { lookUp, namedAmong, orRefusal, Refusal, unlessRefused } from '#text';

export interface ReplayableGame extends OpenGame {
  actionOf(command: string): Action | undefined;
}

/** The result of resolving one entry. `report` is a refusal if the rules did not allow the action. */
export interface Played {
  step: Step;
  action: Action;
  report: Report | Refusal;
  replay: Replay;
  before: GameState;
}

export interface Revision extends StoredIntent {
  /** The die faces from earlier versions of the entry. The replay uses them before it draws new dice. */
  kept: Face[];
  typed?: string;
  /** True if the entry is being revised by the GM's /fix. False if a reaction is being added to it. */
  isCorrection?: boolean;
  /** The later sheet edits to move before the entry. */
  ahead?: readonly Step[];
  /** If the corrected entry was a request for rolls, this applies the same correction to each player's roll. */
  answerTo?(answer: StoredCall): StoredCall;
}

const SET_BY_HAND = 'Set the numbers with /character adjust.';

function cannotReplay({ origin }: Step): Refusal {
  return new Refusal(`Entry ${origin.number} cannot be played again, and this rests on it. ${SET_BY_HAND}`);
}

/** Refuses a stored option that the command no longer accepts. Ignoring it would silently change the roll. */
function storedIntent(action: Action, { origin }: Step, stored: StoredIntent): Intent {
  const intent = orRefusal(() => intentOf(action, stored, origin.userId ?? '', origin.number));
  if (intent instanceof Refusal) throw new Refusal(`Entry ${origin.number} cannot be played again. ${intent.message}`);
  return intent;
}

/** Returns the characters' names and the fight's members. Together they decide who is meant by a name like “Guards”. */
function rosterOf({ characters, fight }: GameState): unknown {
  const names = Object.fromEntries(characters.map(({ id, name }) => [id, name]));
  return { names, fighting: fight?.members.map(({ id }) => id) };
}

/** Looks up the typed names as this user would. Returns undefined if any lookup fails. */
function idsNamed({ characters, fight, gms }: GameState, typed: string, userId: string | null): number[] | undefined {
  const known = characters.filter((one) => !isHidden(one) || gms.includes(userId ?? ''));
  const inFight = ({ id }: Character): boolean => isInFight(fight, id);
  const find = (name: string): Character => lookUp(known, name, { what: 'character' });
  return unlessRefused(() => namedAmong(known, typed, find, inFight))?.map(({ id }) => id);
}

/**
 * A correction can change who is in a group, such as “Guards”. This looks a call's typed names up again in the
 * corrected state, and returns the call with the new ids. Ids that did not come from those names are left alone.
 */
function reaimed(call: StoredCall, { specs }: Action, { origin }: Step, then: GameState, now: GameState): StoredCall {
  const meant = (role: OptionRole, ids: number[] | undefined): number[] | undefined => {
    const typed = valueInRole(specs, call.options, role)?.toString();
    if (typed === undefined || differs(idsNamed(then, typed, origin.userId), ids)) return ids;
    // Keep the old ids if the name now matches none of the original characters.
    const members = idsNamed(now, typed, origin.userId);
    return members?.some((id) => ids?.includes(id)) ? members : ids;
  };
  return withCharacters(call, meant('actor', actorsIn(call)), meant('target', targetsIn(call)));
}

export function idsMadeBy(step: Step): number[] {
  return characterIdsIn(step.writes.filter((key) => step.version()?.base[key] === null));
}

export class Replayer {
  constructor(
    readonly open: ReplayableGame,
    readonly steps: readonly [Step, ...Step[]],
  ) {}

  revisionOf(step: Step): Revision {
    const version = step.version();
    if (!version) throw cannotReplay(step);
    return { call: version.call, reactions: version.reactions, kept: [...version.faces, ...version.spare] };
  }

  /** `newDice` supplies any die that the entry never had. Without it, such a die is refused. */
  #play(step: Step, state: GameState, revision: Revision, newDice?: Pick<Ledger, 'begin'>): Played {
    const { call, kept, typed } = revision;
    const { system, ledger, isGm } = this.open;
    const action = this.open.actionOf(call.command);
    if (!action) throw cannotReplay(step);
    const intent = { ...storedIntent(action, step, revision), replay: this.#replaying(step) };
    const roller = new Roller(newDice, { kept, typed, isGm });
    const report = orRefusal(() => resolveAction(system, action, state, intent, roller));
    if (report instanceof Refusal && step === this.steps[0] && newDice === ledger) throw report;
    const givenBack = report instanceof Refusal ? [] : report.givenBack;
    const reactions = revision.reactions.filter((one) => !givenBack.includes(one));
    const base = report instanceof Refusal ? {} : snapshotOf(state, changedKeys(state, report.state));
    const dropped = report instanceof Refusal || undefined;
    const replay = { entry: step.origin.number, call, reactions, ...roller.diceUsed(), base, dropped };
    return { step, action, report, replay, before: state };
  }

  /** Takes back each reaction that needed a result which the corrected roll no longer has, such as a failure. */
  #withFittingReactions(step: Step, state: GameState, revision: Revision): Revision {
    const reactions = revision.reactions.filter(({ characterId, kind, needsResult }, index, all) => {
      if (!needsResult || !revision.isCorrection || revision.typed !== undefined) return true;
      const { report } = this.#play(step, state, { ...revision, reactions: all.slice(0, index) }, rehearsalDice());
      if (report instanceof Refusal) return true;
      return report.reactions.some((one) => one.characterId === characterId && one.kind === kind);
    });
    return { ...revision, reactions };
  }

  #replaying(step: Step): Replaying {
    const ids = idsMadeBy(step);
    const made = ids.length > 0 ? this.#after(step).characters.filter(({ id }) => ids.includes(id)) : [];
    return {
      made: made.map(({ id, name, givenName = name }) => ({ id, name: givenName })),
      namesInUse: this.open.state.characters.map(({ name }) => name),
      entry: this.open.number,
    };
  }

  /**
   * Returns a new call for an entry that follows the amended one, or undefined if the old call still holds. The call
   * changes if it was a roll that the amended entry asked for, or if it names a group whose members have changed.
   */
  #followingCall(step: Step, { answerTo }: Revision, then: GameState, now: GameState): StoredCall | undefined {
    const call = step.version()?.call;
    const action = call && this.open.actionOf(call.command);
    if (!call || !action) return undefined;
    const answer = answerTo && call.asked === this.steps[0].origin.number ? answerTo(call) : call;
    const following = reaimed(answer, action, step, then, now);
    return differs(following, call) ? following : undefined;
  }

  /**
   * Adjusts a later edit that set a pool, so that the edit does not erase the amendment's effect on the pool.
   * For example, if a reaction spends 1 point, a later edit that set the pool to 5 now sets it to 4.
   */
  #rebased(step: Step, state: GameState): Revision {
    const revision = this.revisionOf(step);
    const options = { ...revision.call.options };
    const pools = this.open.system.mechanics.pools.filter(({ name }) => name in options);
    if (step.origin.kind !== 'edit' || this.steps[0].origin.kind === 'edit' || pools.length === 0) return revision;
    const sheetIn = ({ characters }: GameState): Character['sheet'] | undefined =>
      characters.find(({ id }) => id === revision.call.characterId)?.sheet;
    const then = sheetIn(this.#before(step));
    const now = sheetIn(state);
    for (const { name, of } of pools)
      if (then && now) options[name] = Math.max(0, Number(options[name]) + of(now) - of(then));
    return { ...revision, call: { ...revision.call, options } };
  }

  #before(step: Step): GameState {
    return rewind(this.open, this.steps.slice(this.steps.indexOf(step))).state;
  }

  #after(step: Step): GameState {
    return rewind(this.open, this.steps.slice(this.steps.indexOf(step) + 1)).state;
  }

  /** Recovers an entry's result from before the amendment, by resolving the entry on its old state and dice. */
  asPlayed(step: Step): Played {
    return this.#play(step, this.#before(step), this.revisionOf(step));
  }

  /** Replays the sheet edits in `ahead`, the amended entry, and then each later entry that read what now differs. */
  run(revision: Revision): { amended: Played; replayed: Played[]; state: GameState } {
    const { open, steps } = this;
    const { ahead = [] } = revision;
    const [first] = steps;
    const played: Played[] = [];
    const isRecent = open.state.clock <= this.#after(first).clock + open.system.mechanics.roundSeconds;
    const most = isRecent ? MOST_REPLAYED : MOST_REWOUND;
    /** The parts of the state that the replay has changed so far, compared with the original history. */
    let difference: Snapshot = {};
    let differing = new Set<string>();
    let rosterDiffers = false;
    for (const [index, step] of steps.entries()) {
      const isReached = step === first || ahead.includes(step) || dependsOn(step.uses, differing);
      if (!isReached && !rosterDiffers && !revision.answerTo) continue;
      if (step !== first && step.version()?.dropped) continue;
      const then = rewind(open, steps.slice(index));
      let state = restore(open.system, then.state, difference);
      const call = step === first ? undefined : this.#followingCall(step, revision, then.state, state);
      if (!isReached && !call) continue;

      const inPlace = ahead.includes(step) ? [] : [step];
      const dueSteps = step === first ? [...ahead, step] : inPlace;
      if (played.length + dueSteps.length > most + 1)
        throw new Refusal(`More than ${most} later entries rest on that one, so it stands. ${SET_BY_HAND}`);
      for (const due of dueSteps) {
        const version = due === first ? this.#withFittingReactions(due, state, revision) : this.#rebased(due, state);
        const one = this.#play(due, state, call ? { ...version, call } : version, open.ledger);
        played.push(one);
        if (one.report instanceof Refusal) continue;
        if (one.report.reads.some((key) => then.lost.has(key) && !differing.has(key)))
          throw new Refusal(`That rests on an entry that was erased, so it stands. ${SET_BY_HAND}`);
        state = one.report.state;
      }

      const old = this.#after(step);
      const keys = changedKeys(old, restore(open.system, state));
      difference = snapshotOf(state, keys);
      differing = new Set(keys);
      rosterDiffers = differs(rosterOf(old), rosterOf(state));
    }
    const [amended] = played.splice(ahead.length, 1);
    if (!amended) throw cannotReplay(first);
    for (const { replay } of played.slice(0, ahead.length)) replay.ahead = true;
    return { amended, replayed: played, state: restore(open.system, open.state, difference) };
  }
}
