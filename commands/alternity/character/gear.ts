import { parseDamages, ratingsIn } from '../../../src/rules/alternity/amounts.ts';
import { ARMOURS, WEAPONS } from '../../../src/rules/alternity/catalogue/gear.ts';
import { isRanged, weaponCheckSpec } from '../../../src/rules/alternity/combat/attack.ts';
import { CATALOGUE } from '../../../src/rules/alternity/disciplines.ts';
import type { Armour, Weapon } from '../../../src/rules/alternity/gear.ts';
import { parseRange } from '../../../src/rules/alternity/gear.ts';
import { heldSkill, skillScore, writeSkill } from '../../../src/rules/alternity/held-skills.ts';
import type { AlternityScene } from '../../../src/rules/alternity/scene.ts';
import type { Sheet } from '../../../src/rules/alternity/sheet.ts';
import type { Skill } from '../../../src/rules/alternity/skills.ts';
import {
  abilityName,
  HIGHEST_RANK,
  isBroad,
  STANDARD_SKILLS,
  sameSkill,
  standardOf,
} from '../../../src/rules/alternity/skills.ts';
import { weaponMeant, writeWeapon } from '../../../src/rules/combat.ts';
import { actionCommand, type ChoicesOf, groupAim } from '../../../src/table/index.ts';
import { lookUp } from '../../../src/text/lookup.ts';
import { bold } from '../../../src/text/markup.ts';
import { capital, named, sameWord } from '../../../src/text/names.ts';
import { Refusal } from '../../../src/text/refusal.ts';
import { gearCard } from '../../lib/gear.ts';
import { flag, given, text, whole } from '../../lib/options.ts';
import { joined, signed } from '../../lib/phrases.ts';
import { firstActor, plain } from '../../lib/suggestions.ts';
import { skillOptions, VERBS, weaponOptions } from '../../lib/verbs.ts';
import { describeScore } from '../arithmetic.ts';
import { damageType, firepower } from '../options.ts';
import { everySkill } from '../psionics/attempt-options.ts';
import type { AlternityCaller } from '../types.ts';

export function describeSkill(sheet: Sheet, skill: Skill): string {
  const { name, score, rank, broad, ability } = skill;
  // With whatever it takes for a paste of it to give the same skill.
  const kind = broad
    ? `broad${score ? ' score' : ''}`
    : rank
      ? `${ability ? `${abilityName(ability)} ` : ''}rank ${rank}`
      : isBroad(standardOf(name)) && 'score';
  return `${name} ${describeScore(skillScore(sheet, skill))}${kind ? ` (${kind})` : ''}`;
}

export function describeWeapon({
  name,
  damage,
  type,
  range,
  thrown,
  blast,
  accuracy,
  firepower = 'ordinary',
  skill,
}: Weapon): string {
  const facts = joined(
    `${damage} ${type}`,
    thrown ? 'thrown' : range && `${range.join('/')} m`,
    blast && 'blast',
    accuracy !== undefined && `accuracy ${signed(accuracy)}`,
    firepower !== 'ordinary' && `${capital(firepower)} firepower`,
    `with ${skill}`,
  );
  return `${bold(name)} ${facts}`;
}

/** A listed name, three ratings, or `none`. */
export function armourNamed(typed: string): Armour | undefined {
  if (/^(none|no|0)$/i.test(typed)) return undefined;
  const ratings = ratingsIn(typed);
  const advice = 'For other armour, give its ratings against LI/HI/En, such as d4-1/d4-1/d6-3.';
  return ratings ? { ratings } : lookUp(ARMOURS, typed.replace(/armor/i, 'armour'), { what: 'listed armour', advice });
}

export const skillCommand = actionCommand({
  ...VERBS.skill,
  examples: ['/skill name:Sneak rank:2', '/skill name:Deception broad:true', '/skill name:Pistol value:11'],
  edit: true,
  aim: groupAim,
  options: {
    ...skillOptions,
    rank: whole('A specialty’s rank, so that it follows its ability; 0 takes it off', 0, HIGHEST_RANK),
    broad: flag('A broad skill, which rolls at +1 step'),
  },
  suggest: { name: (caller: AlternityCaller) => [...firstActor(caller).sheet.skills, ...STANDARD_SKILLS] },
  resolve(scene: AlternityScene, { choices }) {
    const { name } = choices;
    if (named(everySkill([...scene.actor.sheet.powers, ...CATALOGUE]), name))
      throw new Refusal(`${name} is a psionic skill. Write it with /power alternity.`);
    for (const who of scene.actors) scene.put({ ...who, sheet: writeSkill(who.sheet, choices) });
  },
  tell(view, telling) {
    const { sheet } = view.own.character;
    const { name: typed, value, rank, broad } = view.choices;
    const name = rank !== undefined && sameSkill(typed, 'Stealth') ? 'Stealth-sneak' : typed;
    const own =
      value === 0 || rank === 0 || (broad === false && !value) ? undefined : (heldSkill(sheet, name) ?? { name });
    return gearCard(view, telling, 'skill', own?.name ?? name, own && describeSkill(sheet, own));
  },
});

const options = {
  ...weaponOptions,
  type: damageType,
  range: text('Short/medium/long in metres, such as 8/16/60, or thrown'),
  firepower,
  accuracy: whole('Steps on its attacks: negative is better', -9, 9),
  blast: flag('One check serves several targets, and Strength adds no damage'),
};

export function buildWeapon({ weapons }: Sheet, choices: ChoicesOf<typeof options>): Weapon {
  const meant = weaponMeant(weapons, WEAPONS, choices);
  const { name, skill, type, firepower, accuracy, blast } = choices;
  // One with its own damage is the table's own, and shares only the kind of its listed namesake.
  const isOwn = meant && choices.damage !== undefined && !weapons.includes(meant);
  const base = isOwn ? { ...meant, accuracy: undefined, blast: undefined, firepower: undefined } : meant;
  const thrown = choices.range === undefined ? base?.thrown : sameWord(choices.range, 'thrown') || undefined;
  const range = choices.range === undefined ? base?.range : thrown ? undefined : parseRange(choices.range);
  const damage = choices.damage === undefined ? (base?.damage ?? '') : parseDamages(choices.damage);
  const usual = thrown
    ? ({ skill: 'Throw', type: 'LI' } as const)
    : isRanged({ range, skill: skill ?? 'Blade' })
      ? ({ skill: 'Pistol', type: 'HI' } as const)
      : ({ skill: 'Blade', type: 'LI' } as const);
  const weapon = {
    name,
    ...usual,
    ...base,
    ...given({ skill, type, firepower, accuracy, blast }),
    range,
    thrown,
    damage,
  };
  return { ...weapon, accuracy: weapon.accuracy || undefined, blast: weapon.blast || undefined };
}

export const weaponCommand = actionCommand({
  ...VERBS.weapon,
  examples: [
    '/weapon name:9mm charge pistol',
    '/weapon name:Laser damage:d4+1w/d6+1w/d4m type:En range:20/40/200 skill:Pistol',
  ],
  edit: true,
  aim: groupAim,
  options,
  suggest: {
    name: (caller: AlternityCaller) => [...firstActor(caller).sheet.weapons, ...WEAPONS],
    skill: (caller: AlternityCaller) => [
      ...firstActor(caller).sheet.skills,
      ...plain(...new Set(WEAPONS.map(({ skill }) => skill))),
    ],
  },
  resolve: (scene: AlternityScene, { choices }) =>
    writeWeapon(scene, (sheet) => buildWeapon(sheet, choices), choices.remove),
  tell(view, telling) {
    const { own, choices } = view;
    const weapon = buildWeapon(own.before, choices);
    const { score, untrained } = weaponCheckSpec(own.character.sheet, weapon);
    const advice = untrained ? `, untrained. /skill name:${weapon.skill} gives it a rank.` : '.';
    return gearCard(
      view,
      telling,
      'weapon',
      weapon.name,
      choices.remove ? undefined : `${describeWeapon(weapon)}\nAttacks at ${describeScore(score)}${advice}`,
    );
  },
});
