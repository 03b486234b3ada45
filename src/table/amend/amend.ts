// A reaction or a /fix changes what an old entry did. That entry and any affected later entries are then replayed.
// The whole result is stored as one new entry.

import { differs } from '#rules/differs';
import type { GameState } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import { type Caller, typedAs } from '#table/action/action';
import type { Outcome } from '#table/card/card';
import { closingBy } from '#table/decisions/closing';
import type { Replay } from '#table/journal/entry';
import { isInAnotherPrivateThread, type OpenGame } from '#table/journal/open-game';
import { timelineFrom } from '#table/journal/timeline';
import type { Draft } from '#table/play/announce';
import { draftAndCardsOf } from '#table/play/perform';
import { record, storedCards } from '#table/play/record';
import { requireStanding } from '#table/play/undo';
import { contentOfRefusal } from '#table/reply/present';
import type { Report } from '#table/view/view';
import { Refusal } from '#text';
import { type Amendment, type AmendmentWording, amendedCards, asKnownNow, askGm } from './announce.ts';
import { isUpset, needsGmToConfirm, tellGmsOfUpsets, type Upset } from './judge.ts';
import { type Played, type ReplayableGame, Replayer, type Revision } from './replay.ts';

/** Saves the dice rolled for a correction that the GM has yet to confirm. Trying again then reuses the same dice. */
function keepDice({ journal, ledger }: OpenGame, played: readonly Played[]): void {
  ledger.save();
  for (const { step, replay } of played.filter(({ replay }) => replay.rolls.length > 0)) {
    const versionEntry = journal.get(step.versionEntry.number);
    const isReplay = versionEntry.number !== step.cardEntry.number;
    const { body } = versionEntry;
    const version = isReplay ? body?.replays?.find(({ entry }) => entry === replay.entry) : body;
    version?.spare.push(...replay.faces.filter(({ kept, source }) => !kept && source !== 'typed'));
    journal.put(versionEntry);
  }
}

/** If a replay changes an entry's result, this gives the entry's new cards for the log, and the decisions it opens. */
function retold(open: OpenGame, state: GameState, [old, now]: Upset): Pick<Replay, 'retold'> & Pick<Draft, 'opens'> {
  const { action, report, replay, step } = now;
  if (report instanceof Refusal) return {};
  const shownOf = (one: Report): unknown => [
    [...one.events],
    one.actors.map(({ id }) => id),
    one.state.characters.map(({ sheet }) => open.system.mechanics.health(sheet)),
    // A decision rests on the reactions that are offered, and on the time at which they run out.
    one.reactions.length > 0 && [one.reactions, one.state.clock],
  ];
  if (!(old.report instanceof Refusal) && !differs(shownOf(old.report), shownOf(report))) return {};
  const { draft, told } = draftAndCardsOf(open, action, asKnownNow(state, report), replay.faces);
  const opens = draft.opens?.map((one) => ({ ...one, entry: step.origin.number }));
  return { opens, retold: { ...storedCards(told), hidden: told.players ? undefined : true } };
}

function draftOf(amendment: Amendment, own: Draft, amended: Played, later: readonly Upset[]): Draft {
  const { open, step, state, upsets, isElsewhere } = amendment;
  const all = [amended, ...later.map(([, now]) => now)];
  const { entry: _, dropped: __, ...version } = amended.replay;
  const opens = [...(own.opens ?? [])];
  const replays = later.map((pair) => {
    const [, now] = pair;
    const again = retold(open, state, pair);
    opens.push(...(again.opens ?? []));
    return { ...now.replay, changed: upsets.includes(pair) || undefined, retold: again.retold };
  });
  const overruled = replays.flatMap(({ entry, dropped, retold }) => (dropped || retold ? entry : []));
  const readBy = ({ report, step }: Played): string[] =>
    report instanceof Refusal ? step.uses : [...report.reads, ...step.writes];
  return {
    ...own,
    state,
    opens: opens.length > 0 ? opens : undefined,
    overruled: overruled.length > 0 ? overruled : undefined,
    reads: [...new Set(all.flatMap(readBy))],
    amends: step.cardEntry.number,
    // If the old card was in a private thread, the amendment is filed there too, because it repeats that card.
    channelId: isElsewhere ? step.cardEntry.channelId : undefined,
    replayed: replays.length > 0 ? replays.map(({ entry }) => entry) : undefined,
    users: all.flatMap(({ step }) => [...step.origin.users, ...step.cardEntry.users]),
    body: { ...version, replays: replays.length > 0 ? replays : undefined },
  };
}

/** Amends an entry, or first asks the GM to confirm. */
export function amend(replayer: Replayer, caller: Caller, revision: Revision, wording: AmendmentWording): Outcome {
  const { open } = replayer;
  const { amended, replayed, state } = replayer.run({ ...revision, typed: typedAs(caller, 'dice') });
  if (amended.report instanceof Refusal) throw amended.report;

  const { step } = amended;
  const report = asKnownNow(state, amended.report);
  const later = replayed.map((now): Upset => [replayer.asPlayed(now.step), now]);
  const upsets = later.filter((pair) => isUpset(open, pair, revision.isCorrection));
  const { draft, told: cards } = draftAndCardsOf(open, amended.action, report, amended.replay.faces);
  const isElsewhere = isInAnotherPrivateThread(open, step.cardEntry);
  const hasNewSheets = Boolean(revision.ahead?.length);
  const amendment = { open, step, report, cards, upsets, state, isElsewhere, hasNewSheets };
  const entry = draftOf(amendment, draft, amended, later);
  if (needsGmToConfirm(caller, upsets)) {
    keepDice(open, [amended, ...replayed]);
    return askGm(amendment, caller, (differences) => wording.ask(differences, entry.reads ?? []));
  }

  const closing = revision.isCorrection && closingBy(open, open.context.call, () => state);
  if (closing) {
    keepDice(open, [amended, ...replayed]);
    return { refused: true, private: contentOfRefusal(closing.question) };
  }

  if (!open.isGm) tellGmsOfUpsets(open, upsets);
  return record(open, entry, amendedCards(amendment, replayer, wording));
}

export function replayerFor(open: ReplayableGame, caller: Caller, number: EntryNumber): Replayer {
  caller.log.requireVisible(number);
  const entry = open.journal.get(number);
  requireStanding(entry);
  return new Replayer(open, timelineFrom(open, entry));
}
