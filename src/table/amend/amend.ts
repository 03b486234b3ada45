// A reaction or a /fix makes a new intent from an old one. If every later result stands, it commits as one new entry.

import { Refusal } from '../../text/refusal.ts';
import type { Caller } from '../action/action.ts';
import type { Outcome } from '../card/content.ts';
import { isInAnotherPrivateThread } from '../game/threads.ts';
import type { EntryNumber } from '../journal/entry.ts';
import type { OpenGame } from '../journal/open-game.ts';
import { type Step, timelineFrom } from '../journal/timeline.ts';
import type { Draft } from '../play/draft.ts';
import { draftAndCardsOf } from '../play/perform.ts';
import { record } from '../play/record.ts';
import { requireStanding } from '../play/undo.ts';
import type { Amendment, AmendmentWording } from './announce.ts';
import { amendedCards, asKnownNow, askGm } from './announce.ts';
import { needsGmToConfirm, tellGmsOfUpsets, upsetsAmong } from './judge.ts';
import { type Actions, type Played, Replayer, type Revision } from './replay.ts';

/** Dice that were drawn for an amendment stay with their steps, so that to ask again is no re-roll. */
function keepDice({ journal, ledger }: OpenGame, played: readonly Played[]): void {
  ledger.save();
  for (const { step, replay } of played.filter(({ replay }) => replay.rolls.length > 0)) {
    const versionEntry = journal.get(step.versionEntry.number);
    const version =
      step.versionEntry.number === step.cardEntry.number
        ? versionEntry.body
        : versionEntry.body?.replays?.find(({ entry }) => entry === replay.entry);
    version?.spare.push(...replay.faces.filter(({ kept, source }) => !kept && source !== 'typed'));
    journal.put(versionEntry);
  }
}

/** The amendment as one entry, which holds every later entry that was played again. */
function draftOf(
  { step, state, upsets, isElsewhere }: Amendment,
  amended: Played,
  replayed: readonly Played[],
): Omit<Draft, 'kind'> {
  const all = [amended, ...replayed];
  const { entry: _, dropped: __, ...version } = amended.replay;
  const replays = replayed.map((one) => ({
    ...one.replay,
    changed: upsets.some(([, now]) => now === one) || undefined,
  }));
  const reads = all.flatMap(({ report, step }) =>
    report instanceof Refusal ? step.uses : [...report.reads, ...step.writes],
  );
  return {
    state,
    reads: [...new Set(reads)],
    amends: step.cardEntry.number,
    origin: step.origin.number,
    // The new card repeats what was said there, so it belongs to that thread.
    channelId: isElsewhere ? step.cardEntry.channelId : undefined,
    replayed: replays.length > 0 ? replays.map(({ entry }) => entry) : undefined,
    users: all.flatMap(({ step }) => [...step.origin.users, ...step.cardEntry.users]),
    body: { ...version, replays: replays.length > 0 ? replays : undefined },
  };
}

/** Replays, judges, commits and announces. `ahead` are the corrections to sheets that now come before the entry. */
export function amend(
  open: OpenGame,
  caller: Caller,
  replayer: Replayer,
  revision: Revision,
  ahead: Step[],
  wording: AmendmentWording,
): Outcome {
  const { amended, replayed, state } = replayer.run(
    { ...revision, typed: caller.call.options.dice?.toString() },
    ahead,
  );
  if (amended.report instanceof Refusal) throw amended.report;

  const { step } = amended;
  const [report, upsets] = [asKnownNow(state, amended.report), upsetsAmong(open, replayer, replayed)];
  const { draft, told: cards } = draftAndCardsOf(open, amended.action, report, amended.realDice);
  const isElsewhere = isInAnotherPrivateThread(open.context, open.game.id, step.cardEntry);
  const amendment = { step, report, cards, upsets, state, isElsewhere };
  const entry = { ...draft, ...draftOf(amendment, amended, replayed) };
  if (needsGmToConfirm(caller, upsets)) {
    keepDice(open, [amended, ...replayed]);
    return askGm(open, caller, amendment, (differences) => wording.ask(differences, entry.reads ?? []));
  }

  if (!open.isGm) tellGmsOfUpsets(open, upsets);
  return record(open, entry, amendedCards(open, replayer, amendment, wording));
}

export function replayerFor(open: OpenGame, caller: Caller, actions: Actions, number: EntryNumber): Replayer {
  caller.log.get(number);
  const entry = open.journal.get(number);
  requireStanding(entry);
  return new Replayer(open, actions, timelineFrom(open, entry));
}
