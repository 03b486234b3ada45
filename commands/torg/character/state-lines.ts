import { bar, duration, joined, plural, shift, withoutBar } from '#commands/lib/phrases';
import type { Options } from '#rules/state';
import { bleeds } from '#rules/torg/character/damage';
import { healingDueIn, K_CLEARS_AFTER } from '#rules/torg/character/recovery';
import { inUse, letsGo } from '#rules/torg/psionics/strain';
import { comingStrain } from '#rules/torg/psionics/upkeep';
import { settingsIn } from '#rules/torg/settings';
import {
  type Active,
  concentrating,
  type Damage,
  isBleeding,
  isDead,
  isUnconscious,
  type Sheet,
  totalShock,
} from '#rules/torg/sheet';
import { ROUND_SECONDS } from '#rules/torg/time';
import type { Circumstances } from '#table';
import { bold } from '#text/markup';
import { isPsychic } from './profile.ts';

const WOUND_LEVELS = ['Unwounded', 'Wounded', 'Heavily wounded', 'Mortally wounded'];
const DANGERS = { none: '', harm: '', wound: ', a wound', knockout: ', a knockout' };

function marksOf({ k, o }: Pick<Sheet['damage'], 'k' | 'o'>): string {
  return [k && 'K', o && 'O'].filter(Boolean).join(' and ');
}

/** Mental shock is set against Mind, physical against Toughness, and their sum against the higher. The bar is of the nearest limit. */
function shockLine(sheet: Sheet, old: Damage): string {
  const { damage, mind, toughness } = sheet;
  const line = (label: string, most: number, now = 0, before = 0): string =>
    `${label} ${bar(now, most)} ${shift(now, before)} of ${most}`;
  const [isMental, isPhysical] = [damage.shock + old.shock > 0, Boolean(damage.physicalShock || old.physicalShock)];
  if (!isPhysical && (isMental || isPsychic(sheet))) return line('Shock', mind, damage.shock, old.shock);
  if (!isMental) return line('Physical shock', toughness, damage.physicalShock, old.physicalShock);
  const limits: [label: string, most: number, now: number, before: number][] = [
    ['Physical shock', toughness, damage.physicalShock ?? 0, old.physicalShock ?? 0],
    ['Mental shock', mind, damage.shock, old.shock],
    ['All shock', Math.max(mind, toughness), totalShock(damage), totalShock(old)],
  ];
  const nearest = limits.reduce((best, one) => (one[1] - one[2] < best[1] - best[2] ? one : best));
  const others = limits.slice(0, 2).filter((one) => one !== nearest);
  return joined(line(...nearest), ...others.map((one) => withoutBar(line(...one))));
}

export function condition(sheet: Sheet, before: Sheet = sheet): string[] {
  if (isDead(sheet)) return [bold('Dead')];
  const { k, o, wounds } = sheet.damage;
  const old = before.damage;
  const [marks, cleared] = [marksOf({ k, o }), marksOf({ k: old.k && !k, o: old.o && !o })];
  return [
    shockLine(sheet, old),
    joined(
      isUnconscious(sheet) && bold('Unconscious'),
      wounds + old.wounds > 0 && bold(WOUND_LEVELS[wounds] ?? ''),
      marks && bold(`Marked ${marks}`),
      cleared && `${cleared} cleared`,
    ),
    joined(
      sheet.penalty + before.penalty > 0 && `Penalty ${shift(-sheet.penalty, -before.penalty)}`,
      sheet.possibilities + before.possibilities > 0 &&
        `Possibilities ${shift(sheet.possibilities, before.possibilities)}`,
    ),
  ].filter(Boolean);
}

function when(rounds: number): string {
  return rounds === 0 ? 'next round' : `after ${duration(rounds, ROUND_SECONDS)}`;
}

function activeLine({ name, state, dueIn, others }: Active, target: string): string {
  return `▸ ${bold(name)}${target}${target && others ? ' and others' : ''} ${state === 'held' ? 'held, check' : 'in use, strain'} ${when(dueIn)}`;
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

export function upcoming(
  sheet: Sheet,
  { settings: stored, fight }: Circumstances,
  on: (target: number | undefined) => string,
): string[] {
  if (isDead(sheet)) return [];
  const { active, turn } = sheet;
  const going = concentrating(sheet);
  const defences = Object.keys(turn?.defences ?? {});
  const bleeding = `⚠ Bleeding: 1 shock a round, and death at Toughness${bleeds(sheet, settingsIn(stored)) ? ', unless first aid stops it' : ', as the GM applies it'}`;
  return [
    ...(isBleeding(sheet) ? [bleeding] : []),
    ...(going ? [`▸ Concentrating: round ${going.spent} of ${going.rounds}`] : []),
    ...(turn?.declared.length
      ? [`▸ ${plural(turn.declared.length, 'declared action')} left, to act or to Defend`]
      : []),
    ...(defences.length > 0 ? [`▸ Defends actively against ${defences.join(' and ')} attacks, this round`] : []),
    ...(active.length > 0
      ? [...strainLine(sheet, stored), ...active.map((power) => activeLine(power, on(power.target)))]
      : fight || bleeds(sheet, settingsIn(stored))
        ? []
        : mendingLines(sheet)),
  ];
}
