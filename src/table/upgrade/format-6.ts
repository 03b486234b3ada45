// Upgrades a game to format 6, in which entries record the decisions that they open and settle.

import { z } from 'zod';
import { type Character, characterKey, isNpc } from '#rules/state';
import { buttonRowsOf, buttonsById, entryNumberSchema, setButtonsColumn, waitRow } from '#store/index';
import { asItStands } from '#table/amend/react';
import type { ReplayableGame } from '#table/amend/replay';
import type { Button } from '#table/card/card';
import type { Opening, Settlement } from '#table/decision';
import { decisionsIn, type Listed, putDecision } from '#table/decisions/list';
import { asDecision } from '#table/decisions/requests';
import { saveTimer, timerAfter } from '#table/decisions/timer';
import { updateDecisions } from '#table/decisions/update';
import type { Entry, Replay } from '#table/journal/entry';
import { Log } from '#table/journal/log';
import type { OpenGame } from '#table/journal/open-game';
import { draftAndCardsOf } from '#table/play/perform';
import { hasMovedOn } from '#table/reply/presses';
import { parsedJson } from '#text';
import type { UpgradeStep } from './step.ts';

const WHISPER = 'whisper';
const ENTRIES_REPLAYED = 30;

type OldFields = { awaitsGm?: number; answers?: { entry?: number; upTo?: number; whispersOf?: number } };

function settlementOf({ whispersOf, ...rest }: NonNullable<OldFields['answers']>): Settlement {
  return { kind: WHISPER, ...rest, ...(whispersOf && { characterIds: [whispersOf], sealed: true }) };
}

function upgradeEntry({ awaitsGm, answers, ...entry }: Entry & OldFields): Entry {
  const replays: (Replay & { retold?: OldFields })[] = entry.body?.replays ?? [];
  const opening = (characterId: number | undefined, fields: Partial<Opening>): Opening[] =>
    characterId ? [{ kind: WHISPER, characterId, ...fields }] : [];
  const opens = [
    ...opening(entry.body ? awaitsGm : undefined, { sealed: entry.sealed, secret: entry.hidden || undefined }),
    ...replays.flatMap(({ entry, retold }) => opening(retold?.awaitsGm, { entry, secret: retold?.hidden })),
  ];
  const overruled = replays.flatMap(({ entry, dropped, retold }) => (dropped || retold ? entry : []));
  return {
    ...(opens.length > 0 && { opens }),
    ...(overruled.length > 0 && { overruled }),
    ...(answers && { settles: settlementOf(answers) }),
    ...entry,
  };
}

/** Older formats did not record who can still be saved from a hit. So this replays the latest hits to find out. */
function recordSaves(open: ReplayableGame): void {
  const { journal, state, system } = open;
  const mayBeSaved = (one: Character): boolean => {
    const health = system.mechanics.health(one.sheet);
    return health !== 'unhurt' && (isNpc(one) || health !== 'hurt');
  };
  const ids = state.characters.filter(mayBeSaved).map(({ id }) => id);
  for (const number of ids.length > 0 ? new Log(open, 'gm').withinReactionTime(ids, ENTRIES_REPLAYED) : []) {
    const own = journal.get(number);
    const mayHaveHurt = own.amends !== undefined || ids.some((id) => own.touched.includes(characterKey(id)));
    const played = mayHaveHurt ? asItStands(open, number) : undefined;
    const { opens = [] } = played ? draftAndCardsOf(open, played.action, played.report, []).draft : {};
    const entry = open.journal.originOf(own).number;
    const saves = opens.filter(({ until }) => until !== undefined).map((one) => ({ ...one, entry }));
    if (saves.length === 0) continue;
    // If an amendment has overruled the entry, the entry's decisions are that amendment's.
    const overruling = journal.amendmentsAfter(number).findLast(({ overruled }) => overruled?.includes(entry));
    const holder = overruling ? journal.get(overruling.number) : own;
    const others = holder.opens?.filter((one) => one.until === undefined || one.entry !== entry) ?? [];
    journal.put({ ...holder, opens: [...others, ...saves] });
  }
}

export const toFormat6: UpgradeStep = { format: 6, entry: upgradeEntry, game: recordSaves };

const timerSchema = z.object({ since: z.number(), nudged: z.boolean().default(false) });
const oldWaitSchema = z.object({
  players: z.array(timerSchema.extend({ id: z.int() })),
  gm: timerSchema.optional(),
  requests: z.array(timerSchema.extend({ entry: z.int() })).default([]),
});

/** A request was only a stored pair of buttons. One counts as open if its character has done nothing since. */
function listRequests({ context: { sql, now }, game, state, system }: OpenGame): void {
  for (const row of buttonRowsOf(sql, game.id).flatMap((id) => buttonsById(sql, id) ?? [])) {
    const buttons: Partial<Button>[] = Object(parsedJson(row.buttons));
    const { 0: agree, 1: decline } = buttons;
    if (!agree?.call || decline?.call?.command !== 'decline' || row.spent !== '[]' || row.expiresAt < now()) continue;
    const { label = '', call, watch } = agree;
    const who = state.characters.find(({ id, owner }) => id === call.characterId && owner === row.userId);
    const entry = entryNumberSchema.parse(row.afterEntry + 1);
    if (!who || state.gms.includes(row.userId) || hasMovedOn(sql, game.id, watch ?? [characterKey(who.id)], entry))
      continue;
    const { entry: amended } = call.options;
    const amends = watch && typeof amended === 'number' ? amended : undefined;
    const lines = [amends ? `${who.name} asks to react to entry ${amends}.` : `${who.name} asks to /${call.command}.`];
    const until = amends && state.clock + system.mechanics.roundSeconds;
    const request = { label, call, watch, amends, until, lines, characterId: who.id };
    const decision = asDecision(request, { entry, askerId: row.userId, channelId: row.channelId });
    putDecision(sql, game.id, { ...decision, since: now(), reminded: true, heard: [] });
    const keyed = buttons.map((one) => ({ ...one, call: { ...one.call, requestKey: decision.key } }));
    setButtonsColumn(sql, row.id, 'buttons', JSON.stringify(keyed));
  }
}

/** Gives a game that was stored before format 6 its list of open decisions. Nobody is pinged for any of them. */
export function makeFirstList(open: OpenGame): void {
  const { context, game, state } = open;
  const old = oldWaitSchema.safeParse(parsedJson(waitRow(context.sql, game.id)?.data ?? '')).data;
  const timer = timerAfter(open, state, () => false);
  const runningFor = ({ turn, owner, characterId, entry }: Listed): z.infer<typeof timerSchema> | undefined => {
    if (!turn) return old?.requests.find((one) => one.entry === entry);
    return owner === null ? old?.gm : old?.players.find(({ id }) => id === characterId);
  };
  listRequests(open);
  updateDecisions(open, { state, restarts: true });
  // A wait that was running goes on. Any other has had its reminder, or was never due one.
  const decisions = decisionsIn(context.sql, game.id).map((one) => {
    const { since = one.since, nudged = true } = runningFor(one) ?? {};
    return { ...one, since, reminded: nudged };
  });
  for (const one of decisions) putDecision(context.sql, game.id, one);
  if (timer) saveTimer(open, state, timer, decisions);
}
