// A fight's order of play. A round is a list of stages, which are Torg's sides and Alternity's phases.
import { z } from 'zod';

/** One who is `pending` still acts, and has something that binds when the stage ends. */
const MEMBER_STATUSES = ['up', 'pending', 'down'] as const;
export type MemberStatus = (typeof MEMBER_STATUSES)[number];

export const MISSES_BEFORE_AWAY = 3;
const MOST_STAGES = 4;
const stageSchema = z.int().min(0).max(MOST_STAGES);
const wordSchema = z.string().regex(/^[a-z]{1,20}$/);
const roundSchema = z.int().min(0).max(1_000_000_000);

const memberSchema = z.object({
  id: z.int(),
  side: wordSchema.optional(),
  /** The first and the last stage in which they may act this round. */
  from: stageSchema,
  to: stageSchema,
  /** Those that are left. One that is owed comes off the next round's. */
  actions: z.int().min(-1).max(200),
  /** The stage in which their turn last ended, and whether they have acted this round. */
  done: stageSchema.optional(),
  acted: z.boolean().optional(),
  /** A copy of what their sheet says, so that a turn need not read every sheet. */
  status: z.enum(MEMBER_STATUSES),
  /** A copy too: they have a condition that ends with one of their turns. */
  timed: z.boolean().optional(),
  /** The bot has played a turn of theirs in this round, and plays the rest without waiting. */
  absent: z.boolean().optional(),
  /** An injury has cost them this round's turn. */
  lostTurn: z.boolean().optional(),
  /** The round in which they went down. */
  fell: roundSchema.optional(),
});
export type Member = z.infer<typeof memberSchema>;

export const fightSchema = z
  .object({
    /** The entry that started it. */
    entry: z.int(),
    /** From 1. A surprise is round 0. */
    round: roundSchema,
    /** The stages of a usual round, and of this one. */
    usual: z.array(wordSchema).min(1).max(MOST_STAGES),
    stages: z.array(wordSchema).min(1).max(MOST_STAGES),
    stage: stageSchema,
    /** In order of joining. */
    members: z.array(memberSchema).max(100),
    /** The players' characters who are elsewhere. They keep their own clocks, and play on as though there were no fight. */
    apart: z.array(z.int()).max(100).optional(),
    /** Those who acted in this round and then left. To come back gives them no action afresh. */
    left: z.array(memberSchema).max(100).optional(),
  })
  .refine(
    ({ stage, stages, members }) =>
      stage < stages.length && new Set(members.map(({ id }) => id)).size === members.length,
  );
export type Fight = z.infer<typeof fightSchema>;

export function awaitedIn({ members, stage: now }: Fight, stage: number = now): Member[] {
  return members.filter(
    ({ from, to, actions, done, status }) =>
      from <= stage && stage <= to && actions > 0 && done !== stage && status !== 'down',
  );
}

/** With nobody awaited, the next stage that has anyone in it. If there is none, the round is played out where it stands. */
export function movedOn(fight: Fight): Fight {
  const stage = fight.stages.findIndex((_, index) => index >= fight.stage && awaitedIn(fight, index).length > 0);
  return stage > fight.stage ? { ...fight, stage } : fight;
}

/** Names the present turn, so that a button or an entry can say which one it was meant for. */
export function turnOf(fight: Fight): string {
  return [fight.entry, fight.round, awaitedIn(fight).length > 0 ? fight.stage : 'end'].join('.');
}

/** The stage of that turn, if it is of this round. The end of the round comes after every stage. */
export function stageOf({ entry, round, stages }: Fight, turn: string | undefined): number | undefined {
  const [, stage] = turn?.split(`${entry}.${round}.`) ?? [];
  if (!turn?.startsWith(`${entry}.${round}.`)) return undefined;
  return stage === 'end' ? stages.length : Number(stage);
}

/** Whether these act elsewhere, on nobody who is in the fight. */
export function actsApart(
  fight: { apart?: number[]; members: { id: number }[] } | null | undefined,
  actorIds: readonly number[],
  targetIds: readonly number[] = [],
): boolean {
  return Boolean(
    fight?.apart &&
      actorIds.every((id) => fight.apart?.includes(id)) &&
      !fight.members.some(({ id }) => targetIds.includes(id)),
  );
}
