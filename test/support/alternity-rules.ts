import { CATALOGUE, DISCIPLINE_NAMES } from '#rules/alternity/disciplines';
import { activate } from '#rules/alternity/psionics/activate';
import { blankSheet } from '#rules/alternity/sheet';
import { revise } from '#rules/alternity/sheet-edits';
import { scripted } from './dice.ts';

/** Every ability is 10, so a rank of 2 scores 12/6/3. */
export function mindwalker(fields = {}) {
  const { sheet } = revise(blankSheet(0), {
    disciplines: [...DISCIPLINE_NAMES],
    resolveMental: 2,
    resolvePhysical: 2,
    ...fields,
  });
  return { ...sheet, ...fields };
}

export function skill(name, rank = 2) {
  return { ...CATALOGUE.find((power) => power.name === name), rank };
}

export function attempt(sheet, name, script, more = {}) {
  return activate(sheet, { power: skill(name), ...more }, scripted(script));
}

export const checks = ({ events }) => events.filter(({ type }) => type === 'check');
