import { NOBODY } from '#rules/scene';
import type { Character, Ruleset } from '#rules/state';
import { type ActionView, type Aim, actors, type Caller, groupAim, namedOrCurrentCharacter, typedAs } from '#table';
import { Refusal } from '#text';
import { byAnyone } from './aims.ts';
import type { CheckOptions } from './declarations.ts';
import type { Headline } from './verb-cards.ts';

/** A check takes either `score:` or `skill:`. Only a check of a skill needs a character, or can have a target. */
export function aimCheck<R extends Ruleset>(caller: Caller<R>, { score, skill, target }: Partial<CheckOptions>): Aim {
  const advice = 'Give one of score: (the skill value or score) and skill: (a skill or an attribute of the sheet).';
  if ((score === undefined) === (skill === undefined)) throw new Refusal(advice);
  if (skill === undefined && target !== undefined)
    throw new Refusal('target: goes with skill:. Add that, or leave it out.');
  const aim = skill === undefined ? byAnyone(caller) : groupAim(caller);
  if ((aim.targetIds?.length ?? 0) > 1) throw new Refusal('A check has one target at most. Name one.');
  return aim;
}

/** The one character who makes the check. There is none for a group, or when the GM asks players to roll. */
export function loneChecker<R extends Ruleset>(caller: Caller<R>): Character<R> | undefined {
  if (typedAs(caller, 'cast') !== undefined || !namedOrCurrentCharacter(caller)) return undefined;
  const [who, another] = actors(caller);
  return another ? undefined : who;
}

export function tending(view: ActionView, patient: string): Headline | undefined {
  const isTended = view.changes.some(({ events }) => events.length > 0);
  return isTended ? { title: `${view.actor?.name ?? 'Someone'} tends ${patient}`, tone: 'info' } : undefined;
}

export function checkName({ id, name }: Character, skill = 'check'): string {
  return id === NOBODY ? 'a plain check' : `${name}’s ${skill}`;
}

export function groupHeadline(successes: readonly (boolean | undefined)[], skill = 'a check'): Headline {
  const passed = successes.filter(Boolean).length;
  if (successes.includes(undefined)) return { title: `${successes.length} totals: ${skill}`, tone: 'info' };
  return { title: `${passed} of ${successes.length} succeed: ${skill}`, tone: passed > 0 ? 'success' : 'failure' };
}
