import { effectLine } from '#commands/lib/events';
import { bar, duration, joined, plural, shift, signed, withoutBar } from '#commands/lib/phrases';
import { heldLines } from '#commands/torg/deck/wording';
import type { Options } from '#rules/state';
import { concentrating } from '#rules/torg/character/concentration';
import { bleeds, isBleeding } from '#rules/torg/character/damage';
import { healingDueIn, K_CLEARS_AFTER } from '#rules/torg/character/recovery';
import { conditionOf } from '#rules/torg/conditions';
import { comingStrain, inUse, letsGo } from '#rules/torg/psionics/strain';
import { settingsIn } from '#rules/torg/settings';
import { type Active, type Damage, isDead, isUnconscious, type Sheet, totalShock } from '#rules/torg/sheet';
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

/** Of mental shock, physical shock and their total, only the one nearest its limit is drawn as a bar. */
function shockLine(sheet: Sheet, old: Damage): string {
  const { damage, mind, toughness } = sheet;
  const physical = { label: 'Physical shock', limit: toughness, now: damage.physicalShock, before: old.physicalShock };
  const mental = { label: 'Mental shock', limit: mind, now: damage.shock, before: old.shock };
  const isMental = mental.now + mental.before > 0;
  const isPhysical = Boolean(physical.now || physical.before);
  if (!isPhysical && (isMental || isPsychic(sheet))) return trackLine({ ...mental, label: 'Shock' });
  if (!isMental) return trackLine(physical);
  const limit = Math.max(mind, toughness);
  const all = { label: 'All shock', limit, now: totalShock(damage), before: totalShock(old) };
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
    ...heldLines(sheet),
  ].filter(Boolean);
}

function activeLine({ name, state, dueIn, others }: Active, target: string): string {
  const targets = target && others ? `${target} and others` : target;
  const when = dueIn === 0 ? 'next round' : `after ${duration(dueIn, ROUND_SECONDS)}`;
  return `▸ ${bold(name)}${targets} ${state === 'held' ? 'held, check' : 'in use, strain'} ${when}`;
}

function strainLine(sheet: Sheet, stored: Options): string[] {
  if (inUse(sheet).length === 0) return [];
  const { strain, danger } = comingStrain(sheet, settingsIn(stored));
  if (strain.points === 0) return [];
  const order = letsGo(sheet, danger) ? ', so they will let go' : '';
  return [`⚠ Next strain: ${plural(strain.points, 'point')}${DANGERS[danger]}${order}`];
}

function mendingLines(sheet: Sheet): string[] {
  const healing = healingDueIn(sheet);
  const after = (rounds: number): string => `after ${duration(rounds, ROUND_SECONDS)} of rest`;
  const ofK = sheet.damage.k ? [`▸ The K clears ${after(K_CLEARS_AFTER - sheet.mending)}`] : [];
  return healing ? [...ofK, `▸ Healing check ${after(healing)}`] : ofK;
}

export function upcoming(sheet: Sheet, { settings, fight }: Circumstances, on: (target?: number) => string): string[] {
  if (isDead(sheet)) return [];
  const { active, turn } = sheet;
  const concentration = concentrating(sheet);
  const defences = Object.keys(turn?.defences ?? {});
  const botAppliesBleeding = bleeds(sheet, settingsIn(settings));
  const caveat = botAppliesBleeding ? 'unless first aid stops it' : 'as the GM applies it';
  const lines: string[] = [];
  if (isBleeding(sheet)) lines.push(`⚠ Bleeding: 1 shock a round, and death at Toughness, ${caveat}`);
  if (concentration) lines.push(`▸ Concentrating: round ${concentration.spent} of ${concentration.rounds}`);
  if (turn?.declared.length)
    lines.push(`▸ ${plural(turn.declared.length, 'declared action')} left, to act or to Defend`);
  if (defences.length > 0) lines.push(`▸ Defends actively against ${defences.join(' and ')} attacks, this round`);
  lines.push(...strainLine(sheet, settings), ...active.map((power) => activeLine(power, on(power.target))));
  if (active.length === 0 && !fight && !botAppliesBleeding) lines.push(...mendingLines(sheet));
  return lines;
}

function describeEffect(effect: Sheet['effects'][number]): string {
  const { modifier, defence, losesAdds } = effect;
  const description = conditionOf(effect)?.description;
  const what = defence === undefined ? description : `${signed(defence)} ${description}`;
  const parts = [what, losesAdds && 'and without adds', modifier && `${signed(modifier)} to all totals`];
  return parts.filter(Boolean).join(', ');
}

export function effects(sheet: Sheet): string[] {
  return sheet.effects.map((effect) => {
    if (effect.kind !== 'lost-turn') return effectLine(effect, describeEffect(effect), ROUND_SECONDS);
    return `◦ Can only defend ${effect.lastRound === undefined ? 'in their next turn' : `in round ${effect.lastRound}`}`;
  });
}
