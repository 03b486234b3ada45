// Upgrades a game to format 6, in which entries record the decisions that they open and settle.

import { characterKey, isNpc } from '#rules/state';
import { asItStands } from '#table/amend/react';
import type { Actions } from '#table/amend/replay';
import type { Opening, Settlement } from '#table/decision';
import type { Entry, Replay } from '#table/journal/entry';
import { Log } from '#table/journal/log';
import type { OpenGame } from '#table/journal/open-game';
import { originOf } from '#table/journal/timeline';
import { draftAndCardsOf } from '#table/play/perform';
import type { UpgradeStep } from './step.ts';

const WHISPER = 'whisper';
const ENTRIES_REPLAYED = 30;

interface OldFields {
  awaitsGm?: number;
  answers?: { entry?: number; upTo?: number; whispersOf?: number };
}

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
function recordSaves(open: OpenGame, actions: Actions): void {
  const { journal, state, system } = open;
  const { health } = system.mechanics;
  const hurt = state.characters.filter(
    (one) => health(one.sheet) !== 'unhurt' && (isNpc(one) || health(one.sheet) !== 'hurt'),
  );
  const ids = hurt.map(({ id }) => id);
  for (const number of ids.length > 0 ? new Log(open, 'gm').withinReactionTime(ids, ENTRIES_REPLAYED) : []) {
    const own = journal.get(number);
    const mayHaveHurt = own.amends !== undefined || ids.some((id) => own.touched.includes(characterKey(id)));
    const played = mayHaveHurt ? asItStands(open, actions, number) : undefined;
    const { opens = [] } = played ? draftAndCardsOf(open, played.action, played.report, false).draft : {};
    const entry = originOf(open, own).number;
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
