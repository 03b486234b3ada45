// A fight's order of play. A round is a list of stages, which are Torg's sides and Alternity's phases.
import { z } from 'zod';

export const MISSES_BEFORE_AWAY = 3;
const MOST_STAGES = 4;
const stageSchema = z.int().min(0).max(MOST_STAGES);
const wordSchema = z.string().regex(/^[a-z]{1,20}$/);
const roundSchema = z.int().min(0).max(1_000_000_000);

const memberSchema = z.object({
  id: z.int(),
  side: wordSchema.optional(),
  /** The member may act this round from stage `from` to stage `to`, inclusive. */
  from: stageSchema,
  to: stageSchema,
  /** The number of actions left. -1 means that the member gets one action fewer next round. */
  actions: z.int().min(-1).max(200),
  /** In this stage, the member has one more action that spends none of `actions`. */
  freeIn: stageSchema.optional(),
  /** The turns that are still to come after this one. It is missing in a round that has given them only one. */
  extraTurns: z.int().min(0).max(200).optional(),
  /** They have landed a hit in this round. It is noted only when Torg's villains have Break. */
  hasHit: z.boolean().optional(),
  /** This turn has earned them a card. */
  hasDrawn: z.boolean().optional(),
  /** The stage in which the member's turn last ended. */
  done: stageSchema.optional(),
  acted: z.boolean().optional(),
  /**
   * Copied from the member's sheet, so that taking a turn does not load every sheet. A `pending` member can still act,
   * but will take damage or an effect when the stage ends.
   */
  status: z.enum(['up', 'pending', 'down']),
  /** Whether the member's sheet has a condition that expires on one of their turns. */
  timed: z.boolean().optional(),
  /** The bot has played one of this member's turns this round, so it plays their later turns without waiting. */
  absent: z.boolean().optional(),
  lostTurn: z.boolean().optional(),
  /** The round in which the member went down. */
  fell: roundSchema.optional(),
});
export type Member = z.infer<typeof memberSchema>;

const phraseSchema = z.string().regex(/^[a-z ]{1,20}$/);

/** What a game turns up at the start of a round, as Torg does. Everyone sees it. */
const roundCardSchema = z.object({
  first: wordSchema,
  /** By side. */
  lines: z.record(wordSchema, wordSchema),
  interactions: z.array(phraseSchema).max(2).optional(),
  approved: z.array(phraseSchema).max(2),
  steps: phraseSchema.optional(),
});
export type RoundCard = z.infer<typeof roundCardSchema>;

export const fightSchema = z
  .object({
    /** The number of the entry that started the fight. */
    entry: z.int(),
    /** Counts from 1. A surprise round is round 0. */
    round: roundSchema,
    /** The stages of a normal round. The present round's `stages` may differ. */
    usual: z.array(wordSchema).min(1).max(MOST_STAGES),
    stages: z.array(wordSchema).min(1).max(MOST_STAGES),
    stage: stageSchema,
    card: roundCardSchema.optional(),
    /** In order of joining. */
    members: z.array(memberSchema).max(100),
    /** The ids of player characters who are elsewhere. The fight's rounds do not move their clocks. */
    apart: z.array(z.int()).max(100).optional(),
    /** Members who acted this round and then left. If they rejoin, they do not get their actions back. */
    left: z.array(memberSchema).max(100).optional(),
  })
  .refine(({ stage, stages }) => stage < stages.length)
  .refine(({ members }) => new Set(members.map(({ id }) => id)).size === members.length);
export type Fight = z.infer<typeof fightSchema>;

export function conflictLineOf(fight: { card?: RoundCard } | null | undefined, side = ''): string | undefined {
  return fight?.card?.lines[side];
}

export function awaitedIn({ members, stage: now }: Fight, stage: number = now): Member[] {
  return members.filter(
    ({ from, to, actions, freeIn, done, status }) =>
      from <= stage && stage <= to && (actions > 0 || freeIn === stage) && done !== stage && status !== 'down',
  );
}

/** Skips ahead to the first stage in which someone has a turn. If there is no such stage, the fight is unchanged. */
export function movedOn(fight: Fight): Fight {
  const stage = fight.stages.findIndex((_, index) => index >= fight.stage && awaitedIn(fight, index).length > 0);
  return stage > fight.stage ? { ...fight, stage } : fight;
}

/** An id for the present turn, so that a button or an entry can say which turn it was meant for. */
export function turnOf(fight: Fight): string {
  return [fight.entry, fight.round, awaitedIn(fight).length > 0 ? fight.stage : 'end'].join('.');
}

/** Reads the stage from a `turnOf` id. Returns undefined if the id belongs to another round. */
export function stageOf({ entry, round, stages }: Fight, turn: string | undefined): number | undefined {
  const prefix = `${entry}.${round}.`;
  if (!turn?.startsWith(prefix)) return undefined;
  const stage = turn.slice(prefix.length);
  return stage === 'end' ? stages.length : Number(stage);
}

/** A fight or a reader's view of one, if there is a fight. */
type Roster = { apart?: number[]; members: { id: number }[] } | null | undefined;

/** Whether the action happens outside the fight: every actor is in `apart`, and no target is a member. */
export function actsApart(fight: Roster, actorIds: readonly number[], targetIds: readonly number[] = []): boolean {
  if (!fight?.apart) return false;
  const { apart, members } = fight;
  return actorIds.every((id) => apart.includes(id)) && !members.some(({ id }) => targetIds.includes(id));
}

export function isInFight(fight: Roster, id: number | undefined): boolean {
  return fight?.members.some((member) => member.id === id) ?? false;
}
