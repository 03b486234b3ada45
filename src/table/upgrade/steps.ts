import type { Call } from '#table/call';
import { toFormat3 } from './format-3.ts';
import { toFormat4 } from './format-4.ts';
import { toFormat6 } from './format-6.ts';
import type { UpgradeStep } from './step.ts';

/** Before format 5, the command behind a reaction's button was named `amend`. */
const toFormat5: UpgradeStep = {
  format: 5,
  call: (call) => (call.command === 'amend' ? { ...call, command: 'react' } : call),
};

/** `madeFrom` is the sheet that a group's next copy starts with. */
const toFormat7: UpgradeStep = {
  format: 7,
  character({ sheet, madeFrom, ...rest }, { upgrade }) {
    const upgraded = upgrade?.sheetToFormat7 ?? ((same) => same);
    return { ...rest, sheet: upgraded(sheet), madeFrom: madeFrom && upgraded(madeFrom) };
  },
};

/** Oldest first. The last one upgrades to `FORMAT_VERSION`. */
export const UPGRADE_STEPS: UpgradeStep[] = [toFormat3, toFormat4, toFormat5, toFormat6, toFormat7];

export function stepsFrom(format: number): UpgradeStep[] {
  return UPGRADE_STEPS.filter((step) => step.format > format);
}

export function upgradeCall<One extends Call>(format: number, call: One): One {
  return stepsFrom(format).reduce((upgraded, step) => step.call?.(upgraded) ?? upgraded, call);
}
