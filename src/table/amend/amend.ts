// A reaction or a /fix makes a new intent from an old one. If every later result stands, it commits as one new entry.

import { differs } from '../../rules/differs.ts';
import { type Character, type GameState, isHidden } from '../../rules/state.ts';
import { Refusal } from '../../text/refusal.ts';
import { type Caller, contentOf } from '../action/action.ts';
import type { Content, Outcome } from '../card/content.ts';
import { isInAnotherPrivateThread } from '../game/threads.ts';
import type { EntryNumber } from '../journal/entry.ts';
import type { OpenGame } from '../journal/open-game.ts';
import { type Step, timelineFrom } from '../journal/timeline.ts';
import { describe } from '../play/perform.ts';
import { record } from '../play/record.ts';
import { requireStanding } from '../play/undo.ts';
import { notifyGms } from '../post/notices.ts';
import type { System } from '../view/system.ts';
import { type Change, changesIn, type Reader, type Report, type View, viewOf, viewOfAction } from '../view/view.ts';
import { type Actions, type Played, Replayer, type Revision } from './replay.ts';

/** A later entry whose result would not stand, by its headlines. Without `now`, the rules would refuse it. */
export interface Difference {
  entry: EntryNumber;
  was: string;
  now?: string;
}

/** What one reader may know of an amendment. */
interface AmendmentView {
  view: View;
  /** The amended entry's new card. Without one, the reader saw the old card and may not see this one. */
  content?: Content;
  /** The later entries that go differently. */
  differences: Difference[];
  /** The characters whom play has moved on since, or whom it no longer touches, as they are now. */
  since: Change[];
  /** The options that were corrected. */
  seesChoices: boolean;
}

export interface AmendmentWording {
  tell(amendment: AmendmentView): Content;
  /** `watch` is what the answer rests on. */
  ask(differences: Difference[], watch: string[]): Content;
}

function stillStands({ mechanics }: System, old: Played, now: Played): boolean {
  if (old.report instanceof Refusal || now.report instanceof Refusal) return false;
  const verdicts = (events: typeof old.report.events): { text: string; hit: boolean }[] =>
    [...events].flatMap(([id, all]) =>
      all.flatMap((event) =>
        mechanics.verdict(event) ? { text: `${id} ${mechanics.verdict(event)}`, hit: mechanics.harms(event) } : [],
      ),
    );
  const owed = new Map<string, number>();
  for (const { text } of verdicts(old.report.events)) owed.set(text, (owed.get(text) ?? 0) + 1);
  for (const { text, hit } of verdicts(now.report.events)) {
    // A check that is new takes nothing back, but a new hit does.
    if (hit && !owed.get(text)) return false;
    owed.set(text, Math.max(0, (owed.get(text) ?? 0) - 1));
  }
  return [...owed.values()].every((count) => count === 0);
}

/** Of an entry that the reader cannot see whole, not even its number: that would tell whom it concerned. */
function differencesFor(
  { system, context, game }: OpenGame,
  upsets: readonly [Played, Played][],
  reader: Reader,
): Difference[] {
  const titleOf = ({ action, report, step }: Played): string | undefined => {
    const view = report instanceof Refusal ? undefined : viewOfAction(system, report, reader);
    return view?.secret === false
      ? contentOf(action, view, { entry: step.origin.number, realDice: false })?.card.title
      : undefined;
  };
  return upsets.flatMap(([old, now]) => {
    const was = (reader === 'gm' || !isInAnotherPrivateThread(context, game.id, old.step.card)) && titleOf(old);
    return was
      ? [{ entry: old.step.card.number, was, now: now.report instanceof Refusal ? undefined : (titleOf(now) ?? was) }]
      : [];
  });
}

/** Dice that were drawn for an amendment stay with their steps, so that to ask again is no re-roll. */
function keepDice({ journal, ledger }: OpenGame, played: readonly Played[]): void {
  ledger.save();
  for (const { step, replay } of played.filter(({ replay }) => replay.rolls.length > 0)) {
    const holder = journal.get(step.holder.number);
    const version =
      step.holder.number === step.card.number
        ? holder.body
        : holder.body?.replays?.find(({ entry }) => entry === replay.entry);
    version?.spare.push(...replay.faces.filter(({ kept, source }) => !kept && source !== 'typed'));
    journal.put(holder);
  }
}

/**
 * The new card is read now. So it calls characters what they are called now, where that is no secret, and keeps from the
 * players whoever has since become an NPC or been hidden.
 */
function asKnownNow({ characters }: GameState, report: Report): Report {
  const update = (then: Character): Character => {
    const now = characters.find(({ id }) => id === then.id) ?? then;
    if (isHidden(now)) return { ...then, owner: null, hidden: true };
    return { ...then, name: now.name, owner: then.owner && now.owner };
  };
  const { before, state, actor, actors, targets } = report;
  return {
    ...report,
    before: { ...before, characters: before.characters.map((then) => ({ ...update(then), name: then.name })) },
    state: { ...state, characters: state.characters.map(update) },
    actor: update(actor),
    actors: actors.map(update),
    targets: targets.map(update),
  };
}

const UPSETS_NAMED = 5;

/** A player is not held up for entries that they cannot see, so the GM hears afterwards, and in private. */
function tellGmsOfUpsets({ context, game, number }: OpenGame, upsets: readonly [Played, Played][]): void {
  const changes = upsets
    .slice(0, UPSETS_NAMED)
    .map(([, { step, report }]) => `${report instanceof Refusal ? 'dropped' : 'changed'} entry ${step.card.number}`);
  if (changes.length > 0)
    notifyGms(
      context.sql,
      game,
      `A player’s reaction in entry ${number} ${changes.join(' and ')}${upsets.length > UPSETS_NAMED ? ' and more' : ''}, which only you can see. /log with entry:${number} shows how, and /undo takes it back.`,
    );
}

/** What players were told of the action itself. In a fight, a hidden one may still have had a card for whose turn came next. */
function asShown({ system }: OpenGame, replayer: Replayer, step: Step): Pick<Content, 'pings'> | undefined {
  if (step.card.hidden) return undefined;
  const { action, report } = replayer.asPlayed(step);
  const telling = { entry: step.origin.number, realDice: false };
  return report instanceof Refusal ? {} : contentOf(action, viewOfAction(system, report, 'players'), telling);
}

export function amend(
  open: OpenGame,
  caller: Caller,
  replayer: Replayer,
  revision: Revision,
  ahead: Step[],
  wording: AmendmentWording,
): Outcome {
  const { system, isGm } = open;
  const { amended, replayed, state } = replayer.run(
    { ...revision, typed: caller.call.options.dice?.toString() },
    ahead,
  );
  const { step, action, replay } = amended;
  if (amended.report instanceof Refusal) throw amended.report;
  const report = asKnownNow(state, amended.report);
  const upsets = replayed
    .map((now): [Played, Played] => [replayer.asPlayed(now.step), now])
    .filter(([old, now]) => !stillStands(system, old, now));
  const { draft, told } = describe(open, action, report, amended.realDice);
  const players = viewOfAction(system, report, 'players');
  // What follows from a secret or an unseen action would tell of it.
  const differences = (reader: Reader): Difference[] =>
    reader === 'players' && (players.secret || !told.players) ? [] : differencesFor(open, upsets, reader);
  const all = [amended, ...replayed];
  const isElsewhere = isInAnotherPrivateThread(open.context, open.game.id, step.card);
  const reads = [
    ...new Set(
      all.flatMap(({ report, step }) => (report instanceof Refusal ? step.uses : [...report.reads, ...step.writes])),
    ),
  ];

  // To hold a player up for entries that they never saw would tell them that they had been aimed at.
  if (isGm ? upsets.length > 0 && !caller.call.confirmed : upsets.some(([old]) => !old.step.card.hidden)) {
    keepDice(open, all);
    const question = (reader: Reader): Content => wording.ask(differences(reader), reads);
    const posts = !step.card.hidden && !isElsewhere && caller.call.page === undefined;
    const saysMore = isGm && (!posts || differs(differences('gm'), differences('players')));
    return {
      refused: true,
      open: posts ? question('players') : undefined,
      private: saysMore ? question('gm') : posts ? undefined : question('players'),
      pings: isGm ? [] : open.state.gms,
    };
  }

  const tell = (reader: Reader, content: Content | undefined, seesChoices: boolean): Content => {
    const [before, then, view] = [
      viewOf(system, open.state, reader),
      viewOf(system, report.state, reader),
      viewOf(system, state, reader),
    ];
    const shown = viewOfAction(system, report, reader).changes.map(({ character }) => character.id);
    const movedOn = changesIn(then, view).map(({ character }) => character.id);
    // Those whom the old card showed, and whom the new one leaves as they were.
    const noLongerAffected = changesIn(before, view)
      .map(({ character }) => character.id)
      .filter((id) => step.card.involved.includes(id) && !shown.includes(id));
    const since = view.characters
      .filter(
        ({ id }) => (movedOn.includes(id) && shown.includes(id)) || (noLongerAffected.includes(id) && !players.secret),
      )
      .map((character) => ({
        character,
        before: before.characters.find(({ id }) => id === character.id)?.sheet ?? character.sheet,
        events: [],
      }));
    return wording.tell({ view, content, differences: differences(reader), since, seesChoices });
  };
  if (!isGm) tellGmsOfUpsets(open, upsets);
  const shown = asShown(open, replayer, step);
  const pings = told.players?.pings?.filter((userId) => !shown?.pings?.includes(userId));
  const { entry: _, dropped: __, ...version } = replay;
  return record(
    open,
    {
      ...draft,
      state,
      reads,
      amends: step.card.number,
      origin: step.origin.number,
      // The new card repeats what was said there, so it belongs to that thread.
      channelId: isElsewhere ? step.card.channelId : undefined,
      replayed: replayed.length > 0 ? replayed.map(({ step }) => step.origin.number) : undefined,
      users: all.flatMap(({ step }) => [...step.origin.users, ...step.card.users]),
      body: {
        ...version,
        replays:
          replayed.length > 0
            ? replayed.map((one) => ({ ...one.replay, changed: upsets.some(([, now]) => now === one) || undefined }))
            : undefined,
      },
    },
    {
      ...told,
      private: told.private || isElsewhere,
      gm: tell('gm', told.gm, true),
      players:
        told.players || shown
          ? tell(
              'players',
              told.players && { ...told.players, pings },
              players.action !== undefined && !players.partial,
            )
          : undefined,
    },
  );
}

export function replayerFor(open: OpenGame, caller: Caller, actions: Actions, number: EntryNumber): Replayer {
  caller.log.get(number);
  const entry = open.journal.get(number);
  requireStanding(entry);
  return new Replayer(open, actions, timelineFrom(open, entry));
}
