import { describeArmour, describeScore, signedSteps } from '#commands/alternity/narration';
import { effectLine } from '#commands/lib/events';
import { duration, plural, signed } from '#commands/lib/phrases';
import { type Bonuses, NOT_STEPS } from '#rules/alternity/bonuses';
import { type Power, publishedAs, usesOf } from '#rules/alternity/disciplines';
import { editionIn, inEdition } from '#rules/alternity/edition';
import { SECOND_ACTION } from '#rules/alternity/effects';
import type { Alternity } from '#rules/alternity/scene';
import type { Sheet } from '#rules/alternity/sheet';
import { abilityNamed, HIGHEST_RANK } from '#rules/alternity/skills';
import { ROUND_SECONDS } from '#rules/alternity/time';
import { type BonusSpec, type ByDegree, byDegree, MANY, type Use } from '#rules/alternity/use';
import type { TableRules } from '#table';
import { bold, capital } from '#text';

function describeModifier(on: string, value: string): string {
  return `${value} ${NOT_STEPS.includes(on) ? 'to' : 'on'} ${abilityNamed(on) ? `${capital(on)} checks` : on}`;
}

export function describeBonuses(bonuses: Bonuses = {}): string {
  const { modifiers = [], against, armour, weapon, score, lastResorts = [], pool } = bonuses;
  const whom = against ? ' against its target' : '';
  return [
    ...modifiers.map(({ on, value }) => describeModifier(on, signed(value)) + whom),
    armour && `armour ${describeArmour(armour)}`,
    weapon && `${weapon.damage}${weapon.bonus ? ` ${signed(weapon.bonus)}` : ''} at step ${signed(weapon.steps)}`,
    score && `helper ${describeScore(score)}`,
    ...lastResorts.map((kind) => `a Last Resort${kind === 'any' ? '' : ` for ${kind}`}`),
    pool && plural(pool.points, 'point'),
  ]
    .filter(Boolean)
    .join(', ');
}

export function effects(sheet: Sheet): string[] {
  return sheet.effects.map((effect) => {
    const { kind, defence = 0, modifier, gives, scene, steps, on, starting, lastTurn } = effect;
    const isSecond = kind === SECOND_ACTION.kind;
    const isBriefAim = kind === 'aiming' && lastTurn;
    const next = isSecond ? 'an attack or a skill check' : `the next ${on ? `${on} /check` : 'thing tried'}`;
    const does = [
      kind === 'aiming' && `−1 on the next ${isBriefAim ? 'ranged ' : ''}attack`,
      kind === 'dodging' && `${signed(defence)} on attackers`,
      steps && `${signedSteps(steps)} on ${next}${starting ? ' after this phase' : ''}`,
      modifier && `${signed(modifier)} on all checks`,
      describeBonuses(gives),
    ];
    const what = does.filter(Boolean).join(', ');
    const turn = isSecond ? 'this turn' : 'their next turn';
    if (isSecond || isBriefAim) return effectLine({ name: effect.name }, what, ROUND_SECONDS, `ends with ${turn}`);
    return effectLine(effect, what, ROUND_SECONDS, scene ? 'for the scene' : gives && 'until it is spent');
  });
}

/** Joins the Ordinary, Good and Amazing values, as in `1/2/3`. Three equal values are shown once. */
function degrees<Value>(value: ByDegree<Value>, word: (value: Value) => string = String, between = '/'): string {
  const all = [1, 2, 3].map((strength) => word(byDegree(value, strength)));
  return new Set(all).size > 1 ? all.join(between) : word(byDegree(value, 1));
}

const SUCCESSES = ['Ordinary', 'Good', 'Amazing'];

/** Degrees of success share a line if their text is the same. `from` is the first degree shown (1 is Ordinary). */
function textsByDegree(value: ByDegree<string>, from = 1): string[] {
  const all = SUCCESSES.map((degree, index) => ({ degree, text: byDegree(value, index + 1) })).slice(from - 1);
  return [...new Set(all.map(({ text }) => text))].map((text) => {
    const bringing = all.filter((one) => one.text === text).map(({ degree }) => degree);
    return bringing.length === SUCCESSES.length ? text : `${bringing.join(' or ')}: ${text}`;
  });
}

function bonusFacts(spec: BonusSpec = {}, whose = ''): string[] {
  const { modifiers = {}, armour, toughness, penalty, score, lastResorts = [], pool } = spec;
  const { weapon, weaponSteps = 0, weaponBonus, firepower } = spec;
  return [
    ...Object.entries(modifiers).map(([on, value]) => describeModifier(on, degrees(value, signed))),
    armour && `armour ${degrees(armour, String, ' or ')}`,
    toughness && `${capital(toughness)} toughness`,
    penalty && `penalty +${penalty}`,
    weapon && `${weapon.damage} at ${degrees(weaponSteps, signed)}`,
    weaponBonus && `+${weaponBonus} damage`,
    firepower && `${capital(firepower)} firepower`,
    score && `a helper of ${degrees(score)}`,
    ...lastResorts.map((kind) => `a Last Resort (${degrees(kind)})`),
    pool && `a pool of ${degrees(pool)}`,
  ].flatMap((fact) => (fact ? `${whose}${fact}` : []));
}

function factsOf(use: Use): string[] {
  const { damage, type, restore, vigour, range, targets = 1, steps, extraCost, wait, condition, text } = use;
  const facts = [
    damage && `damage ${[damage, type].filter(Boolean).join(' ')}`,
    restore && `restores ${restore}`,
    vigour && `${degrees(vigour)} points, at 1 a stun and 2 a fatigue`,
    ...bonusFacts(use.user),
    ...bonusFacts(targets > 0 ? use.target : undefined, 'target: '),
    ...(condition ? textsByDegree(condition.name, condition.from) : []),
    range && targets > 0 && `range ${range.join('/')} m`,
    targets === 0 && 'self only',
    targets === MANY ? 'several targets' : use.targets && plural(targets, 'target'),
    steps && `step ${signed(steps)}`,
    extraCost && `+${extraCost} PP`,
    wait && `one try in ${duration(wait, ROUND_SECONDS)}`,
    ...(text ? textsByDegree(text) : []),
  ];
  return facts.flatMap((fact) => fact || []);
}

/** Describes the power at rank 1, and then the changes at each higher rank. */
export function writeUp(own: Power, { settings }: TableRules<Alternity>): string[] {
  const power = inEdition(own, editionIn(settings));
  const benefits = publishedAs(power)?.benefits ?? {};
  const told = new Set<string>();
  return Array.from({ length: HIGHEST_RANK }, (_, index) => index + 1).flatMap((rank) => {
    const uses = usesOf({ ...power, rank });
    const lines = uses.flatMap((use) => {
      const shared = (fact: string): boolean => uses.every((other) => factsOf(other).includes(fact));
      const keyOf = (fact: string): string => (shared(fact) ? fact : `${use.name} ${fact}`);
      const facts = factsOf(use).filter((fact) => !told.has(keyOf(fact)));
      for (const fact of facts) told.add(keyOf(fact)).add(`${use.name} ${fact}`);
      return facts.length > 0 ? `${use.name ? `${capital(use.name)}: ` : ''}${facts.join(' · ')}` : [];
    });
    const benefit = benefits[`r${rank}`];
    const all = [...lines, ...(benefit ? [`${capital(benefit)}.`] : [])];
    return all.length > 0 ? [`${bold(`Rank ${rank}`)} ${all.join('\n')}`] : [];
  });
}
