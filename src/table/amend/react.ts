import { canSpend } from '#rules/mechanics';
import { isInFight } from '#rules/order-of-play';
import { NOBODY, type Offered } from '#rules/scene';
import type { EntryNumber } from '#store/ids';
import { type Action, type Caller, contentOf } from '#table/action/action';
import type { Button, Outcome } from '#table/card/card';
import { MOST_REPLAYED, stands } from '#table/journal/entry';
import type { OpenGame } from '#table/journal/open-game';
import { timelineFrom } from '#table/journal/timeline';
import { type Report, viewOfAction } from '#table/view/view';
import { Refusal } from '#text';
import { amend, replayerFor } from './amend.ts';
import { type AmendmentWording, asKnownNow } from './announce.ts';
import { type ReplayableGame, Replayer } from './replay.ts';

type Reacting = Pick<Offered, 'characterId' | 'kind'> & { number: EntryNumber };

function isLike({ characterId, kind }: Offered | Reacting): (other: Offered) => boolean {
  return (other) => other.characterId === characterId && other.kind === kind;
}

function isOver({ state, system }: OpenGame, report: Report): boolean {
  return state.clock > report.state.clock + system.mechanics.roundSeconds;
}

/** Says why an offered reaction is no longer allowed. Returns undefined if it is still allowed. */
function obstacleTo({ state, system }: OpenGame, report: Report, reaction: Offered): string | undefined {
  const { characterId, beforeActing, spends } = reaction;
  const { fight, characters } = state;
  const isLaterRound = fight?.round !== report.state.fight?.round;
  const hasActed = fight?.members.find(({ id }) => id === characterId)?.acted;
  if (beforeActing && (isLaterRound || hasActed))
    return 'That was open only until they acted in that round. Nothing was spent.';
  const pool = system.mechanics.pools.find(({ name }) => name === spends);
  const who = characters.find(({ id }) => id === characterId);
  const isStillFighting = isInFight(fight, characterId) && isInFight(report.before.fight, characterId);
  if (!who || canSpend(system.mechanics, who.sheet, spends, isStillFighting)) return undefined;
  if (pool) return `${who.name} has no ${pool.one} left to spend. The GM can /award one.`;
  return `${who.name} no longer holds that card. /deck show lists what they have.`;
}

/** Replays an entry to get its report. Returns undefined if the entry is too old, undone, replaced or dropped. */
export function asItStands(open: ReplayableGame, number: EntryNumber): { action: Action; report: Report } | undefined {
  const entry = open.journal.get(number);
  const recent = open.number - number <= MOST_REPLAYED;
  if (!recent || !stands(entry) || !entry.body?.before || !open.actionOf(entry.body.call.command)) return undefined;
  const replayer = new Replayer(open, timelineFrom(open, entry));
  const [step] = replayer.steps;
  if (step.cardEntry.number !== number || !step.version() || step.version()?.dropped) return undefined;
  const { action, report } = replayer.asPlayed(step);
  return report instanceof Refusal ? undefined : { action, report };
}

export function buttonsOf(open: ReplayableGame, entry: EntryNumber): Button[] {
  const played = asItStands(open, entry);
  if (!played) return [];
  const view = viewOfAction(open.system, asKnownNow(open.state, played.report), open.isGm ? 'gm' : 'players');
  return contentOf(played.action, view, entry)?.buttons ?? [];
}

/** The reactions to an entry that this user can still take. `offered` is false for those that only the GM sees. */
export function openReactions(open: ReplayableGame, number: EntryNumber): (Offered & { offered: boolean })[] {
  const report = asItStands(open, number)?.report;
  if (!report || isOver(open, report)) return [];
  const shown = viewOfAction(open.system, report, 'players').reactions;
  const known = open.isGm ? viewOfAction(open.system, report, 'gm').reactions : shown;
  const allowed = known.filter((reaction) => !obstacleTo(open, report, reaction));
  return allowed.map((reaction) => ({ ...reaction, offered: shown.some(isLike(reaction)) }));
}

/** Amends a roll with a reaction. A roll made in round 3 accepts reactions until round 4 ends. */
export function react(open: ReplayableGame, caller: Caller, meant: Reacting, wording: AmendmentWording): Outcome {
  const { number, characterId, kind } = meant;
  const staleCard = (reason: string): Refusal => new Refusal(`That card is stale: ${reason}`);
  const replayer = replayerFor(open, caller, number);
  const [step] = replayer.steps;
  if (characterId === NOBODY && step.origin.userId !== caller.userId && !open.isGm)
    throw new Refusal('Only a GM can spend on someone else’s roll. Ask them.');
  if (step.cardEntry.number !== number)
    throw staleCard(`entry ${step.cardEntry.number} has replaced it. Use the buttons on the newer card.`);
  const { report } = replayer.asPlayed(step);
  if (report instanceof Refusal || step.version()?.dropped)
    throw staleCard('a correction or a change of the rules has overtaken its roll. /log shows what stands.');
  if (isOver(open, report))
    throw staleCard('the round after its roll has ended. The GM can undo the time that has passed.');
  const reaction = report.reactions.find(isLike(meant));
  const isShown = open.isGm || viewOfAction(open.system, report, 'players').reactions.some(isLike(meant));
  if (!reaction || !isShown)
    throw new Refusal('That roll no longer allows it. /status shows what the character has left.');
  const obstacle = obstacleTo(open, report, reaction);
  if (obstacle) throw new Refusal(obstacle);
  const revision = replayer.revisionOf(step);
  const { on, helps, needsResult } = reaction;
  const reactions = [...revision.reactions, { characterId, kind, on, helps, needsResult }];
  return amend(replayer, caller, { ...revision, reactions }, wording);
}
