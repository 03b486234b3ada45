import type { Character } from '#rules/state';
import { actor, type Caller, Question, typedAs, type View } from '#table';
import { capital, listNames } from '#text';
import { requestToGm } from './approval.ts';
import { confirmation } from './buttons.ts';

export type Span = [who: Character, rounds: number];

export function aidFor({ system }: View, sheet: Character['sheet']): string {
  return system.wording.aidFor?.(sheet) ?? 'first aid';
}

/** Warns that dying characters may die as time passes. It is silent if the user has confirmed, or has typed dice. */
export function deathWarnings(caller: Caller, spans: readonly Span[], resting: boolean): string[] {
  const { call, view } = caller;
  if (view.fight || call.confirmed || typedAs(caller, 'dice') !== undefined) return [];
  const { risksDeath } = view.system.mechanics;
  const dying = spans.flatMap(([who, rounds]) => (risksDeath?.(who, rounds, resting, view.settings) ? who : []));
  if (dying.length === 0) return [];
  const verb = dying.length > 1 ? 'are' : 'is';
  const aid = [...new Set(dying.map(({ sheet }) => aidFor(view, sheet)))].join(' or ');
  return [`${listNames(dying)} ${verb} dying, and may die in that time. ${capital(aid)} could come first.`];
}

export function askIfDying(caller: Caller, rounds: number, resting: boolean): void {
  const [warning] = deathWarnings(caller, [[actor(caller), rounds]], resting);
  if (warning) throw new Question(warning, [confirmation('Go ahead', caller)]);
}

/** Like `askIfDying`, but only a GM may confirm. It is used when the actor is certain to die within `rounds`. */
export function askGmIfDying(caller: Caller, rounds: number): void {
  const { call, isGm } = caller;
  const who = actor(caller);
  // A player must not skip the warning by confirming or by typing dice, so the warning is asked for without either.
  const unanswered = { ...call, confirmed: call.confirmed && isGm, options: {} };
  const [warning] = deathWarnings({ ...caller, call: unanswered }, [[who, rounds]], false);
  if (!warning) return;
  if (isGm) throw new Question(warning, [confirmation('Go ahead', caller)]);
  const lines = [`${who.name} asks to /${call.command}.`, warning];
  const confirmed = { ...call, confirmed: true };
  throw requestToGm({ label: 'Go ahead', call: confirmed, characterId: who.id, lines }, 'goes ahead');
}
