// Gives a game that was stored before format 6 its list of open decisions. Nobody is pinged for any of them.

import { z } from 'zod';
import { characterKey } from '#rules/state';
import { buttonRowsOf, buttonsById, setButtons } from '#store/buttons';
import { entryNumberSchema } from '#store/ids';
import { waitRow } from '#store/waits';
import type { Button } from '#table/card/button';
import { decisionsIn, type Listed, putDecision } from '#table/decisions/list';
import { asDecision } from '#table/decisions/requests';
import { saveTimer, timerAfter } from '#table/decisions/timer';
import { updateDecisions } from '#table/decisions/update';
import type { OpenGame } from '#table/journal/open-game';
import { hasMovedOn } from '#table/reply/presses';
import { parsedJson } from '#text/json';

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
    setButtons(
      sql,
      row.id,
      JSON.stringify(buttons.map((one) => ({ ...one, call: { ...one.call, requestKey: decision.key } }))),
    );
  }
}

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
