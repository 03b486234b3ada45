import { describeSteps } from '#commands/alternity/narration';
import { describeBonuses } from '#commands/alternity/psionics/power-write-ups';
import { bar, duration, joined, shift } from '#commands/lib/phrases';
import { TRACKS } from '#rules/alternity/amounts';
import { stepsOnEveryCheck } from '#rules/alternity/check';
import type { EndCause } from '#rules/alternity/events';
import { reasonToEnd } from '#rules/alternity/psionics/duration';
import { type Active, canAct, isDead, isDying, maxPpOf, paidFor, ratingsOf, type Sheet } from '#rules/alternity/sheet';
import { FULL_REST, HOUR, ROUND_SECONDS, WEEK } from '#rules/alternity/time';
import type { Aimed } from '#rules/state';
import type { Circumstances } from '#table';
import { bold, capital } from '#text';

const UNLESS: Partial<Record<EndCause, string>> = {
  'not-kept': ' unless kept up',
  unpaid: ', with no points left',
  floor: ', to keep points back',
};

export function condition(sheet: Sheet, before: Sheet = sheet): string[] {
  const { pp, lastResort } = sheet;
  const most = maxPpOf(sheet);
  const ratings = ratingsOf(sheet);
  const marked = Object.values(TRACKS).filter((track) => sheet[track] + before[track] > 0);
  const steps = isDead(sheet) ? [] : stepsOnEveryCheck(sheet);
  const meter = (name: string, now: number, was: number, size: number): string =>
    `${name} ${bar(now, size)} ${shift(now, was)} of ${size}`;
  return [
    most > 0 ? meter('PP', pp, before.pp, most) : '',
    most === 0 && marked.length === 0 ? 'Unhurt' : '',
    ...marked.map((track) => meter(capital(track), sheet[track], before[track], ratings[track])),
    steps.length > 0 ? `Checks are at ${describeSteps(steps)}` : '',
    joined(
      sheet.unconscious && bold(isDead(sheet) ? 'Dead' : 'Unconscious'),
      sheet.unconscious && canAct(sheet) && 'from the next phase',
      sheet.comingRound && !sheet.unconscious && 'Acts and resists from the next phase',
      isDying(sheet) && bold('Dying'),
      lastResort + before.lastResort > 0 && `Last Resort ${shift(lastResort, before.lastResort)}`,
      sheet.skillPoints !== before.skillPoints && `Skill points ${shift(sheet.skillPoints, before.skillPoints)}`,
    ),
  ].filter(Boolean);
}

function after(rounds: number): string {
  return `in ${duration(rounds, ROUND_SECONDS)}`;
}

function activeLine(sheet: Sheet, power: Active & Aimed, target: string): string {
  const gives = power.concealed ? 'the GM knows more' : describeBonuses(power.gives);
  const when = power.concealed ? 'in time' : after(power.dueIn);
  const name = `▸ ${bold(power.name)}${target}${target && power.others ? ' and others' : ''}${gives && ` (${gives})`}`;
  if (power.standing) return `${name} fades ${when}`;
  const cause = reasonToEnd(sheet, power);
  return cause ? `${name} ends ${when}${UNLESS[cause]}` : `${name} kept up, 1 PP due ${when}`;
}

export function upcoming(sheet: Sheet, { fight }: Circumstances, on: (target: number | undefined) => string): string[] {
  if (isDead(sheet)) return [];
  const { sceneEndsIn, dyingIn } = sheet;
  const drained = !fight && sheet.pp < maxPpOf(sheet) && paidFor(sheet).length === 0;
  const isStunned = sheet.stun > 0 || sheet.knockedOut;
  const tended = sheet.firstAid ? ', with first aid' : '';
  const sceneEnd = fight ? 'as soon as the fight ends' : 'at the scene’s end';
  const dyingRoll = sceneEndsIn ? sceneEnd : dyingIn && after(dyingIn);
  const lines = [
    sheet.collapseIn && `⚠ Collapses ${after(sheet.collapseIn)}, or at any more fatigue`,
    isDying(sheet) && dyingRoll && `⚠ Rolls for dying ${dyingRoll}${tended}`,
    !fight && sceneEndsIn && isStunned && '▸ Stun clears at the scene’s end',
    ...sheet.active.map((power) => activeLine(sheet, power, on(power.target))),
    ...sheet.waits.map(({ name, dueIn }) => `▸ ${name} can be tried again ${after(dueIn)}`),
    drained && sheet.autoRecover && `▸ Recovery check ${after(HOUR - sheet.abstained)}`,
    drained && sheet.rested > 0 && `▸ Full ${after(FULL_REST - (sheet.rested % FULL_REST))} more of rest`,
    sheet.wounds > 0 && !sceneEndsIn && !fight && `▸ Wounds mend ${after(WEEK - (sheet.convalesced ?? 0))} of rest`,
  ];
  return lines.filter((line) => typeof line === 'string');
}
