// Rewinds to an entry, resolves it anew, and plays again whatever rested on what that changes.

import type { Intent } from '../../rules/scene.ts';
import { dependsOn, type GameState } from '../../rules/state.ts';
import { Refusal } from '../../text/refusal.ts';
import type { Action } from '../action/action.ts';
import type { Face } from '../dice/faces.ts';
import { Roller } from '../dice/roller.ts';
import { MOST_REPLAYED, MOST_REWOUND, type Replay } from '../journal/entry.ts';
import type { OpenGame } from '../journal/open-game.ts';
import { changedKeys, restore, type Snapshot, snapshotOf } from '../journal/snapshot.ts';
import { rewind, type Step } from '../journal/timeline.ts';
import { intentOf, resolveAction, type StoredIntent } from '../play/perform.ts';
import type { Report } from '../view/view.ts';

export type Actions = (command: string) => Action | undefined;

/** A step as it went, or now goes. The rules may refuse it. */
export interface Played {
  step: Step;
  action: Action;
  report: Report | Refusal;
  replay: Replay;
  realDice: boolean;
}

export interface Revision extends StoredIntent {
  /** The faces that it may use again. */
  kept: Face[];
  typed?: string;
}

function cannotReplay({ origin }: Step): Refusal {
  return new Refusal(
    `Entry ${origin.number} cannot be played again, and this rests on it. Set the numbers with /character adjust.`,
  );
}

/** An option that the command does not understand is an error. To pass over it would change the roll in silence. */
function storedIntent(action: Action, { origin }: Step, stored: StoredIntent): Intent {
  try {
    return intentOf(action, stored, origin.userId ?? '', origin.number);
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal(`Entry ${origin.number} cannot be played again. ${error.message}`)
      : error;
  }
}

export class Replayer {
  constructor(
    private readonly open: OpenGame,
    private readonly actions: Actions,
    readonly steps: readonly [Step, ...Step[]],
  ) {}

  revisionOf(step: Step): Revision {
    const version = step.version();
    if (!version) throw cannotReplay(step);
    return { call: version.call, reactions: version.reactions, kept: [...version.faces, ...version.spare] };
  }

  #play(step: Step, state: GameState, { call, reactions, kept, typed }: Revision, draws = true): Played {
    const { system, ledger, isGm } = this.open;
    const action = this.actions(call.command);
    if (!action) throw cannotReplay(step);
    const intent = storedIntent(action, step, { call, reactions });
    const roller = new Roller(draws ? ledger : undefined, { kept, typed, isGm });
    let report: Report | Refusal;
    try {
      report = resolveAction(system, action, state, intent, roller.roll);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      report = error;
    }
    if (report instanceof Refusal && step === this.steps[0] && draws) throw report;
    const base = report instanceof Refusal ? {} : snapshotOf(state, changedKeys(state, report.state));
    const replay = {
      entry: step.origin.number,
      call,
      reactions,
      ...roller.diceUsed(),
      base,
      dropped: report instanceof Refusal || undefined,
    };
    return { step, action, report, replay, realDice: roller.realDice };
  }

  /** An edit that set a pool counted what had been spent by then. It keeps its difference, so no point is spent twice or never. */
  #rebased(step: Step, state: GameState): Revision {
    const revision = this.revisionOf(step);
    const options = { ...revision.call.options };
    const pools = this.open.system.mechanics.pools.filter(({ name }) => name in options);
    if (step.origin.kind !== 'edit' || this.steps[0].origin.kind === 'edit' || pools.length === 0) return revision;
    const [then, now] = [this.#before(step), state].map(
      ({ characters }) => characters.find(({ id }) => id === revision.call.characterId)?.sheet,
    );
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

  /** How a step went, found by resolving it again where it stood. No die is drawn. */
  asPlayed(step: Step): Played {
    return this.#play(step, this.#before(step), this.revisionOf(step), false);
  }

  /** The first step as revised, with `ahead` moved in front of it, and then each later step that the difference reaches. */
  run(revision: Revision, ahead: readonly Step[]): { amended: Played; replayed: Played[]; state: GameState } {
    const { open, steps } = this;
    const played: Played[] = [];
    const isRecent = open.state.clock <= this.#after(steps[0]).clock + open.system.mechanics.roundSeconds;
    const most = isRecent ? MOST_REPLAYED : MOST_REWOUND;
    /** Where the new course of the game differs from the old, at the step that has been reached. */
    let difference: Snapshot = {};
    let differing = new Set<string>();

    for (const [index, step] of steps.entries()) {
      const moved = ahead.includes(step);
      if (index > 0 && !moved && !dependsOn(step.uses, differing)) continue;
      if (index > 0 && step.version()?.dropped) continue;
      const then = rewind(open, steps.slice(index));
      let state = restore(open.system, then.state, difference);
      for (const next of index === 0 ? [...ahead, step] : moved ? [] : [step]) {
        if (played.length > most)
          throw new Refusal(
            `More than ${most} later entries rest on that one, so it stands. Set the numbers with /character adjust.`,
          );
        const one = this.#play(next, state, next === steps[0] ? revision : this.#rebased(next, state));
        played.push(next === step ? one : { ...one, replay: { ...one.replay, ahead: true } });
        if (one.report instanceof Refusal) continue;
        if (one.report.reads.some((key) => then.lost.has(key) && !differing.has(key)))
          throw new Refusal(
            'That rests on an entry that was erased, so it stands. Set the numbers with /character adjust.',
          );
        state = one.report.state;
      }
      const keys = changedKeys(rewind(open, steps.slice(index + 1)).state, restore(open.system, state));
      [difference, differing] = [snapshotOf(state, keys), new Set(keys)];
    }
    const [amended] = played.splice(ahead.length, 1);
    if (!amended) throw cannotReplay(steps[0]);
    return { amended, replayed: played, state: restore(open.system, open.state, difference) };
  }
}
