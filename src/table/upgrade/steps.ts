import type { Call } from '#table/call';
import { toFormat3 } from './format-3.ts';
import { toFormat4 } from './format-4.ts';
import type { UpgradeStep } from './step.ts';
/** Oldest first. The last one leads to `FORMAT_VERSION`. */
export const UPGRADE_STEPS: UpgradeStep[] = [toFormat3, toFormat4];

export function stepsFrom(format: number): UpgradeStep[] {
  return UPGRADE_STEPS.filter((step) => step.format > format);
}

export function upgradeCall<One extends Call>(format: number, call: One): One {
  return stepsFrom(format).reduce((upgraded, step) => step.call?.(upgraded) ?? upgraded, call);
}
