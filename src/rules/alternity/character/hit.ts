// One hit, from its damage roll to the target's roll to stay conscious.

import { amountOf, entryOf, type RolledAmount, rollAmount } from '#rules/alternity/amounts';
import { benefitTerms, takingAtMost } from '#rules/alternity/benefits';
import { forcedCheck } from '#rules/alternity/check';
import type { Harm, Marks } from '#rules/alternity/events';
import { type Armour, type DamageType, GRADES, type Grade, IMPACTS } from '#rules/alternity/gear';
import { absorb } from '#rules/alternity/pools';
import { armourLayers } from '#rules/alternity/resistance';
import { openScene, type Run } from '#rules/alternity/run';
import { strengthOf } from '#rules/alternity/steps';
import { nth, partOf } from '#rules/dice';
import { modifiers, sum, type Term } from '#rules/working';
import { addFatigue, mark, settleDamage, updateConsciousness } from './durability.ts';

export interface Blow {
  formula: string;
  /** The benefit that gives the formula. */
  source?: string;
  /** A shotgun's roll is doubled at short range, and halved at long, before anything else. */
  scatter?: 'short' | 'long';
  /** Damage bonuses, such as Strength. If this is set, even to an empty list, the damage is at least 1. */
  bonus?: Term[];
  /** Without a type, no armour counts. */
  type?: DamageType;
  firepower?: Grade;
  amazing?: boolean;
  /** The steps that the attacker adds to the roll to stay up after an Amazing hit. */
  stayingUp?: Term[];
  /** The hit comes from a power, so a defence such as Psychic Armor may absorb its fatigue. */
  tiring?: boolean;
  /** One command may hit a character several times. This index lets a replay match each hit to its dice. */
  ordinal?: number;
  attackers?: number[];
  /** Names the benefits and the weapon's rules that change the damage. */
  counted?: string[];
}

const SEVERITY = ['nothing', 'stun', 'wounds', 'mortal'] as const;
type Severity = (typeof SEVERITY)[number];

export const SCATTER = { short: 'doubled at short range', long: 'halved at long range' };

function scatterTerms(scatter: Blow['scatter'], points: number): Term[] {
  if (!scatter) return [];
  const scattered = scatter === 'short' ? 2 * points : Math.max(1, Math.floor(points / 2));
  return modifiers({ [SCATTER[scatter]]: scattered - points });
}

function degrade(track: Severity, layers: readonly Armour[], firepower: Grade = 'ordinary'): Severity {
  const toughness = Math.max(0, ...layers.map(({ toughness = 'ordinary' }) => GRADES.indexOf(toughness)));
  const grades = Math.max(0, toughness - GRADES.indexOf(firepower));
  return SEVERITY[SEVERITY.indexOf(track) - grades] ?? 'nothing';
}

function secondaryOf(track: Severity, points: number): Marks {
  const half = Math.floor(points / 2);
  if (half === 0 || track === 'nothing' || track === 'stun') return {};
  return track === 'wounds' ? { stun: half } : { stun: half, wounds: half };
}

/** Armour stops as much as its best rolled layer, plus every layer that has a flat rating. */
function stoppedBy(armour: readonly RolledAmount[]): number {
  const rolled = armour.filter(({ faces }) => faces.length > 0).map(({ points }) => points);
  const flat = armour.filter(({ faces }) => faces.length === 0).reduce((total, { points }) => total + points, 0);
  return Math.max(0, ...rolled) + flat;
}

export function takeHit(run: Run, blow: Blow): void {
  const { formula, source, scatter, bonus, type, firepower, amazing, stayingUp, tiring, ordinal, attackers } = blow;
  const { sheet, dice, events, edition } = run;
  const rolled = rollAmount(dice, formula, nth('damage', ordinal));
  const terms = [...scatterTerms(scatter, rolled.points), ...(bonus ?? [])];
  const roll = { ...rolled, bonus: terms, ...(source && { source }) };
  const points = Math.max(bonus ? 1 : 0, roll.points + sum(roll.bonus));
  const { track = 'stun' } = amountOf(formula);
  if (track === 'fatigue') {
    if (roll.faces.length > 0)
      events.push({ type: 'damage', roll, points, track, armour: [], stopped: 0, secondary: {}, marked: {} });
    addFatigue(run, points - (tiring ? absorb(run, 'tiring', points) : 0));
    return;
  }

  const impact = type && type !== 'mind' ? IMPACTS.indexOf(type) + 1 : 0;
  const layers = impact > 0 ? armourLayers(sheet, edition) : [];
  const lands = degrade(track, layers, firepower);
  const rollLayer = (ratings: string, place: number): RolledAmount =>
    rollAmount(dice, entryOf(ratings, impact), partOf(nth('armour', ordinal), nth('layer', place)));
  const armour = (lands === 'nothing' ? [] : layers)
    .map(({ name, ratings }, place) => ({ name, ...rollLayer(ratings, place) }))
    .filter(({ faces, points }) => faces.length + points > 0);
  const secondary = secondaryOf(lands, points);
  const harm: Harm = { type: 'damage', attackers, roll, points, track, armour, stopped: 0, secondary, marked: {} };
  if (lands !== track) harm.degradedTo = lands;
  events.push(harm);
  harm.stopped = type === 'mind' ? absorb(run, 'mind', points) : Math.min(points, stoppedBy(armour));
  const marks: Marks = lands === 'nothing' ? {} : { ...secondary, [lands]: points - harm.stopped };
  const { stun = 0 } = marks;
  const lessStun = impact > 0 && sheet.armour ? takingAtMost(stun, benefitTerms(sheet, edition, 'stunTaken')) : [];
  if (lessStun.length > 0) harm.lessStun = lessStun;
  harm.marked = mark(run, { ...marks, stun: stun + sum(lessStun) });
  if (Object.keys(harm.marked).length === 0) return;

  openScene(sheet, harm.marked);
  settleDamage(run, harm.marked.mortal !== undefined);
  if (!amazing || lands !== track || sheet.unconscious) return;
  if (strengthOf(forcedCheck(run, 'endurance', 'Stamina-endurance', nth('staying-up', ordinal), stayingUp)) > 0) return;
  sheet.knockedOut = true;
  updateConsciousness(run);
}
