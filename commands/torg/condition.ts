import type { Options } from '../../src/rules/state.ts';
import { comingStrain } from '../../src/rules/torg/advance.ts';
import { healingDueIn, K_CLEARS_AFTER } from '../../src/rules/torg/recovery.ts';
import { settingsIn } from '../../src/rules/torg/settings.ts';
import { type Active, isUnconscious, type Sheet } from '../../src/rules/torg/sheet.ts';
import { inUse, letsGo } from '../../src/rules/torg/strain.ts';
import { ROUND_SECONDS } from '../../src/rules/torg/time.ts';
import { bold } from '../../src/table/reply/markup.ts';
import { bar, duration, joined, plural, shift } from '../common/phrases.ts';

const WOUND_LEVELS = ['Unwounded', 'Wounded', 'Heavily wounded', 'Mortally wounded', 'Dead'];
const DANGERS = { none: '', harm: '', wound: ', a wound', knockout: ', a knockout' };

function marksOf({ k, o }: Pick<Sheet['damage'], 'k' | 'o'>): string {
  return [k && 'K', o && 'O'].filter(Boolean).join(' and ');
}

export function condition(sheet: Sheet, before: Sheet = sheet): string[] {
  const { shock, k, o, wounds } = sheet.damage;
  const old = before.damage;
  const [marks, cleared] = [marksOf({ k, o }), marksOf({ k: old.k && !k, o: old.o && !o })];
  return [
    `Shock ${bar(shock, sheet.mind)} ${shift(shock, old.shock)} of ${sheet.mind}`,
    joined(
      isUnconscious(sheet) && bold('Unconscious'),
      wounds + old.wounds > 0 && bold(WOUND_LEVELS[wounds] ?? ''),
      marks && bold(`Marked ${marks}`),
      cleared && `${cleared} cleared`,
    ),
    joined(
      `Penalty ${shift(-sheet.penalty, -before.penalty)}`,
      sheet.possibilities + before.possibilities > 0 &&
        `Possibilities ${shift(sheet.possibilities, before.possibilities)}`,
    ),
  ].filter(Boolean);
}

function when(rounds: number): string {
  return rounds === 0 ? 'next round' : `after ${duration(rounds, ROUND_SECONDS)}`;
}

function activeLine({ name, state, dueIn }: Active, target: string): string {
  return `▸ ${bold(name)}${target} ${state === 'held' ? 'held, check' : 'in use, strain'} ${when(dueIn)}`;
}

function strainLine(sheet: Sheet, stored: Options): string[] {
  if (inUse(sheet).length === 0) return [];
  const { points, danger } = comingStrain(sheet, settingsIn(stored));
  if (points === 0) return [];
  return [
    `⚠ Next strain: ${plural(points, 'point')}${DANGERS[danger]}${letsGo(sheet, danger) ? ', so they will let go' : ''}`,
  ];
}

function mendingLines(sheet: Sheet): string[] {
  const healing = healingDueIn(sheet);
  return [
    ...(sheet.damage.k ? [`▸ The K clears after ${duration(K_CLEARS_AFTER - sheet.mending, ROUND_SECONDS)} idle`] : []),
    ...(healing ? [`▸ Healing check after ${duration(healing, ROUND_SECONDS)} idle`] : []),
  ];
}

export function upcoming(sheet: Sheet, stored: Options, on: (target: number | undefined) => string): string[] {
  return sheet.active.length > 0
    ? [...strainLine(sheet, stored), ...sheet.active.map((power) => activeLine(power, on(power.target)))]
    : mendingLines(sheet);
}
