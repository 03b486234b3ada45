import { settingsSchema } from '#rules/torg/settings';
import { blankSheet } from '#rules/torg/sheet';
import { writePower } from '#rules/torg/sheet-edits';
import { scripted } from './dice.ts';

export const DEFAULTS = settingsSchema.parse({});

export function power(name, difficulty, rating, more = {}) {
  return { name, groups: [], difficulty, strain: { plus: rating }, ...more };
}

export function psychic(fields = {}, ...powers) {
  return powers.reduce(writePower, { ...blankSheet(0), mind: 10, manipulation: 14, resistance: 13, ...fields });
}

/** Scripts d20s alone, which is all that Torg rolls. */
export function world(faces = [], settings = {}, spent = {}) {
  return {
    ...scripted(faces.map((face) => `d20:${face}`).join(' '), spent),
    settings: { ...DEFAULTS, ...settings },
  };
}

export const checks = ({ events }) => events.filter(({ type }) => type === 'check');
export const strains = ({ events }) => events.filter(({ type }) => type === 'strain');
