import { parseDamages, ratingsIn } from '../../../src/rules/alternity/amounts.ts';
import { skillCheckSpec } from '../../../src/rules/alternity/check.ts';
import { isRanged } from '../../../src/rules/alternity/combat/attack.ts';
import { CATALOGUE } from '../../../src/rules/alternity/disciplines.ts';
import type { Armour, Weapon } from '../../../src/rules/alternity/gear.ts';
import { ARMOURS, parseRange, WEAPONS } from '../../../src/rules/alternity/gear.ts';
import type { AlternityScene } from '../../../src/rules/alternity/scene.ts';
import type { Sheet } from '../../../src/rules/alternity/sheet.ts';
import { writeSkill } from '../../../src/rules/alternity/sheet-edits.ts';
import type { Skill } from '../../../src/rules/alternity/skills.ts';
import { STANDARD_SKILLS, sameSkill } from '../../../src/rules/alternity/skills.ts';
import { weaponMeant, writeWeapon } from '../../../src/rules/combat.ts';
import { actionCommand, actor, type ChoicesOf } from '../../../src/table/index.ts';
import { lookUp } from '../../../src/text/lookup.ts';
import { bold } from '../../../src/text/markup.ts';
import { capital, named } from '../../../src/text/names.ts';
import { Refusal } from '../../../src/text/refusal.ts';
import { gearCard } from '../../lib/gear.ts';
import { flag, given, text } from '../../lib/options.ts';
import { joined } from '../../lib/phrases.ts';
import { plain } from '../../lib/suggestions.ts';
import { skillOptions, VERBS, weaponOptions } from '../../lib/verbs.ts';
import { describeScore } from '../arithmetic.ts';
import { damageType, firepower } from '../options.ts';
import { everySkill } from '../psionics/attempt-options.ts';
import type { AlternityCaller } from '../types.ts';

export function describeSkill({ name, score, broad }: Skill): string {
  return `${name} ${describeScore(score)}${broad ? ' (broad)' : ''}`;
}

export function describeWeapon({ name, damage, type, range, firepower = 'ordinary', skill }: Weapon): string {
  return `${bold(name)} ${joined(`${damage} ${type}`, range && `${range.join('/')} m`, firepower !== 'ordinary' && `${capital(firepower)} firepower`, skill)}`;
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
  examples: ['/skill name:Pistol value:11', '/skill name:Stealth value:10 broad:true'],
  edit: true,
  options: { ...skillOptions, broad: flag('A broad skill, which rolls at +1 step') },
  suggest: { name: (caller: AlternityCaller) => [...actor(caller).sheet.skills, ...STANDARD_SKILLS] },
  resolve(scene: AlternityScene, { choices: { name, value, broad } }) {
    if (named(everySkill([...scene.actor.sheet.powers, ...CATALOGUE]), name))
      throw new Refusal(`${name} is a psionic skill. Write it with /power alternity.`);
    scene.put({ ...scene.actor, sheet: writeSkill(scene.actor.sheet, { name, score: value, broad }) });
  },
  tell(view, telling) {
    const { name, value } = view.choices;
    const own = view.own.character.sheet.skills.find((skill) => sameSkill(skill.name, name)) ?? { name, score: value };
    return gearCard(view, telling, 'skill', own.name, value > 0 ? describeSkill(own) : undefined);
  },
});

const options = {
  ...weaponOptions,
  type: damageType,
  range: text('Short/medium/long in metres, such as 8/16/60'),
  firepower,
};

export function buildWeapon({ weapons }: Sheet, choices: ChoicesOf<typeof options>): Weapon {
  const base = weaponMeant(weapons, WEAPONS, choices);
  const { name, skill, type, firepower } = choices;
  const range = choices.range === undefined ? base?.range : parseRange(choices.range);
  const damage = choices.damage === undefined ? (base?.damage ?? '') : parseDamages(choices.damage);
  const usual = isRanged({ range, skill: skill ?? 'Blade' })
    ? ({ skill: 'Pistol', type: 'HI' } as const)
    : ({ skill: 'Blade', type: 'LI' } as const);
  return { name, ...usual, ...base, ...given({ skill, type, firepower }), range, damage };
}

export const weaponCommand = actionCommand({
  ...VERBS.weapon,
  examples: [
    '/weapon name:9mm charge pistol',
    '/weapon name:Laser damage:d4+1w/d6+1w/d4m type:En range:20/40/200 skill:Pistol',
  ],
  edit: true,
  options,
  suggest: {
    name: (caller: AlternityCaller) => [...actor(caller).sheet.weapons, ...WEAPONS],
    skill: (caller: AlternityCaller) => [
      ...actor(caller).sheet.skills,
      ...plain('Unarmed', 'Blade', 'Bludgeon', 'Pistol', 'Rifle'),
    ],
  },
  resolve: (scene: AlternityScene, { choices }) =>
    writeWeapon(scene, buildWeapon(scene.actor.sheet, choices), choices.remove),
  tell(view, telling) {
    const { own, choices } = view;
    const weapon = buildWeapon(own.before, choices);
    const { score, untrained } = skillCheckSpec(
      own.character.sheet,
      'attack',
      weapon.skill,
      isRanged(weapon) ? 'dexterity' : 'strength',
    );
    const advice = untrained ? `, untrained. /skill name:${weapon.skill} sets a score.` : '.';
    return gearCard(
      view,
      telling,
      'weapon',
      weapon.name,
      choices.remove ? undefined : `${describeWeapon(weapon)}\nAttacks at ${describeScore(score)}${advice}`,
    );
  },
});
