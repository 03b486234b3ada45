import { check, rollBonus } from '#rules/torg/roll';
import type { Run } from '#rules/torg/scene';
import type { Settings } from '#rules/torg/settings';
import type { Sheet } from '#rules/torg/sheet';
import { ROUND_SECONDS, valueOfMeasure } from '#rules/torg/time';
import { named } from '#text';
import { effectTerms } from './skills.ts';

export const SEVERE_DISTRACTION = 15;
const MEDITATION_RELIEF = 3;

/** How much concentration lowers a DN. One round earns nothing, and the discount is at most half the DN. */
export function discountFor(rounds: number, difficulty: number, settings: Settings): number {
  if (rounds <= 1) return 0;
  const earned = valueOfMeasure(rounds * ROUND_SECONDS) - Number(settings.concentration);
  return Math.max(0, Math.min(earned, Math.floor(difficulty / 2)));
}

function meditates({ meditation, skills }: Sheet): boolean {
  return meditation || named(skills, 'meditation') !== undefined;
}

/** Whether the character keeps concentrating through a distraction. Makes a willpower check if one is needed. */
export function keepsConcentrating(run: Run, distraction: number | undefined): boolean {
  const { sheet } = run;
  if (distraction === undefined || (meditates(sheet) && distraction < SEVERE_DISTRACTION)) return true;
  const { willpower, mind } = sheet;
  const own = willpower === undefined ? { label: 'Mind', value: mind } : { label: 'skill', value: willpower };
  const skill = [own, ...effectTerms(sheet, 'willpower')];
  const relief = meditates(sheet) ? [{ label: 'meditation', value: -MEDITATION_RELIEF }] : [];
  const against = [{ label: 'DN', value: distraction }, ...relief];
  const roll = rollBonus(run, 'willpower', willpower !== undefined);
  return check(run, { kind: 'willpower', attribute: 'mind', skill, against }, roll).success === true;
}

export function concentrating({ concentration, time }: Sheet): Sheet['concentration'] {
  return concentration?.time === time ? concentration : undefined;
}
