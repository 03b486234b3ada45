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
import { bold } from '#text';
import { isPsychic } from './profile.ts';

const WOUND_LEVELS = ['Unwounded', 'Wounded', 'Heavily wounded', 'Mortally wounded'];
const DANGERS = { none: '', harm: '', wound: ', a wound', knockout: ', a knockout' };

function marksOf({ k, o }: Pick<Damage, 'k' | 'o'>): string {
  return [k && 'K', o && 'O'].filter(Boolean).join(' and ');
}

type ShockTrack = { label: string; limit: number; now?: number; before?: number };

function trackLine({ label, limit, now = 0, before = 0 }: ShockTrack): string {
  return `${label} ${bar(now, limit)} ${shift(now, before)} of ${limit}`;
}

/**
 * The limit is Mind for mental shock, Toughness for physical shock, and the higher of those for all shock together.
 * Of these three amounts, only the one nearest its limit is drawn as a bar.
 */
function shockLine(sheet: Sheet, old: Damage): string {
  const { damage, mind, toughness } = sheet;
  const physical = { label: 'Physical shock', limit: toughness, now: damage.physicalShock, before: old.physicalShock };
  const mental = { label: 'Mental shock', limit: mind, now: damage.shock, before: old.shock };
  const isMental = mental.now + mental.before > 0;
  const isPhysical = Boolean(physical.now || physical.before);
  if (!isPhysical && (isMental || isPsychic(sheet))) return trackLine({ ...mental, label: 'Shock' });
  if (!isMental) return trackLine(physical);
  const all = {
    label: 'All shock',
    limit: Math.max(mind, toughness),
    now: totalShock(damage),
    before: totalShock(old),
  };
  const roomIn = ({ limit, now = 0 }: ShockTrack): number => limit - now;
  const nearest = [physical, mental, all].reduce((best, track) => (roomIn(track) < roomIn(best) ? track : best));
  const others = [physical, mental].filter((track) => track !== nearest);
  return joined(trackLine(nearest), ...others.map((track) => withoutBar(trackLine(track))));
}

export function condition(sheet: Sheet, before: Sheet = sheet): string[] {
  if (isDead(sheet)) return [bold('Dead')];
  const { k, o, wounds } = sheet.damage;
  const old = before.damage;
  const marks = marksOf({ k, o });
  const cleared = marksOf({ k: old.k && !k, o: old.o && !o });
  return [
    shockLine(sheet, old),
    joined(
      isUnconscious(sheet) && bold('Unconscious'),
      wounds + old.wounds > 0 && bold(WOUND_LEVELS[wounds] ?? ''),
      marks && bold(`Marked ${marks}`) + (k && o ? '' : ` (${k ? 'an O' : 'a K'} as well is a knockout)`),
      cleared && `${cleared} cleared`,
    ),
    joined(
      sheet.penalty + before.penalty > 0 && `Penalty ${shift(-sheet.penalty, -before.penalty)}`,
      sheet.possibilities + before.possibilities > 0 &&
        `Possibilities ${shift(sheet.possibilities, before.possibilities)}`,
      sheet.skillPoints !== before.skillPoints && `Skill points ${shift(sheet.skillPoints, before.skillPoints)}`,
    ),
  ].filter(Boolean);
}

function when(rounds: number): string {
  return rounds === 0 ? 'next round' : `after ${duration(rounds, ROUND_SECONDS)}`;
}

function activeLine({ name, state, dueIn, others }: Active, target: string): string {
  const targets = target && others ? `${target} and others` : target;
  return `▸ ${bold(name)}${targets} ${state === 'held' ? 'held, check' : 'in use, strain'} ${when(dueIn)}`;
}

function strainLine(sheet: Sheet, stored: Options): string[] {
  if (inUse(sheet).length === 0) return [];
  const { points, danger } = comingStrain(sheet, settingsIn(stored));
  if (points === 0) return [];
  const order = letsGo(sheet, danger) ? ', so they will let go' : '';
  return [`⚠ Next strain: ${plural(points, 'point')}${DANGERS[danger]}${order}`];
}

function mendingLines(sheet: Sheet): string[] {
  const healing = healingDueIn(sheet);
  return [
    ...(sheet.damage.k
      ? [`▸ The K clears after ${duration(K_CLEARS_AFTER - sheet.mending, ROUND_SECONDS)} of rest`]
      : []),
    ...(healing ? [`▸ Healing check after ${duration(healing, ROUND_SECONDS)} of rest`] : []),
  ];
}

export function upcoming(
  sheet: Sheet,
  { settings: stored, fight }: Circumstances,
  on: (target: number | undefined) => string,
): string[] {
  if (isDead(sheet)) return [];
  const { active, turn } = sheet;
  const concentration = concentrating(sheet);
  const defences = Object.keys(turn?.defences ?? {});
  const botAppliesBleeding = bleeds(sheet, settingsIn(stored));
  const caveat = botAppliesBleeding ? 'unless first aid stops it' : 'as the GM applies it';
  const lines: string[] = [];
  if (isBleeding(sheet)) lines.push(`⚠ Bleeding: 1 shock a round, and death at Toughness, ${caveat}`);
  if (concentration) lines.push(`▸ Concentrating: round ${concentration.spent} of ${concentration.rounds}`);
  if (turn?.declared.length)
    lines.push(`▸ ${plural(turn.declared.length, 'declared action')} left, to act or to Defend`);
  if (defences.length > 0) lines.push(`▸ Defends actively against ${defences.join(' and ')} attacks, this round`);
  lines.push(...strainLine(sheet, stored), ...active.map((power) => activeLine(power, on(power.target))));
  if (active.length === 0 && !fight && !botAppliesBleeding) lines.push(...mendingLines(sheet));
  return lines;
}
