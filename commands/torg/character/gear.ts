import { COMMANDS } from '#commands/lib/declarations';
import { gearCard } from '#commands/lib/gear';
import { choice, whole } from '#commands/lib/options';
import { joined } from '#commands/lib/phrases';
import { firstActor, plain } from '#commands/lib/suggestions';
import { skillOptions, weaponOptions } from '#commands/lib/verbs';
import { weaponMeant, writeWeapon } from '#rules/combat';
import { ATTRIBUTES, STANDARD_SKILLS, standardName } from '#rules/torg/attributes';
import { attributeOf, mentalField, ownSkill, ratingIn, withAdds, withSkill } from '#rules/torg/character/skills';
import { HIGHEST_VALUE } from '#rules/torg/power';
import type { Torg, TorgScene } from '#rules/torg/scene';
import type { Sheet } from '#rules/torg/sheet';
import { revise } from '#rules/torg/sheet-edits';
import { parseWeaponDamage, WEAPONS, type Weapon } from '#rules/torg/weapons';
import { actionCommand, type Caller, type ChoicesOf, given, groupAim } from '#table';
import { bold, capital, Refusal } from '#text';

export const attribute = choice('The attribute behind a skill that the book lacks', ATTRIBUTES);
export const standardSkills = plain(...STANDARD_SKILLS.map(({ name }) => name).sort());

export function describeWeapon({ name, damage, muscle, max, skill }: Weapon): string {
  const limit = max === undefined ? '' : `, at most ${max}`;
  return `${bold(name)} ${joined(`damage ${muscle ? 'Strength +' : ''}${damage}${limit}`, `with ${skill}`)}`;
}

export const skillCommand = actionCommand({
  ...COMMANDS.skill,
  examples: ['/skill name:stealth adds:2', '/skill name:dodge value:11'],
  edit: true,
  aim: groupAim,
  options: {
    ...skillOptions,
    adds: whole('Its adds, so that it follows its attribute; 0 takes it off', 0, HIGHEST_VALUE),
    attribute,
  },
  suggest: { name: (caller: Caller<Torg>) => [...firstActor(caller).sheet.skills, ...standardSkills] },
  resolve(scene: TorgScene, { choices: { name, attribute, value, adds } }) {
    if ((value === undefined) === (adds === undefined))
      throw new Refusal('Give one of adds:, which follows its attribute, and value:, which stays as it is.');
    const skill = { name, attribute };
    for (const who of scene.actors) {
      const { sheet } = who;
      const changes = value === undefined ? withAdds(sheet, skill, adds ?? 0) : withSkill(sheet, { ...skill, value });
      scene.apply(who, revise(sheet, changes));
    }
  },
  tell(view, telling) {
    const { own, choices } = view;
    const skill = ownSkill(own.character.sheet, choices.name);
    const name = skill?.name ?? standardName(choices.name);
    const base = skill && choices.adds && attributeOf(skill);
    const working = base ? ` (${capital(base)} + ${choices.adds})` : '';
    return gearCard(view, telling, 'skill', name, skill && `${capital(name)} ${bold(skill.value)}${working}`);
  },
});

const options = { ...weaponOptions, max: whole('The most that Strength and its adds come to', 0, HIGHEST_VALUE) };

export function buildWeapon({ weapons }: Sheet, choices: ChoicesOf<typeof options>): Weapon {
  const base = weaponMeant(weapons, WEAPONS, choices);
  const typed = choices.damage === undefined ? undefined : parseWeaponDamage(choices.damage);
  const { damage = 0, muscle, max } = { ...base, ...typed, ...given({ max: choices.max }) };
  if (choices.max !== undefined && !muscle)
    throw new Refusal('max: is for a weapon that adds to Strength. Give damage: as +6, or leave out max:.');
  const usual = muscle ? 'melee weapons' : 'fire combat';
  const inherited = base?.muscle === muscle ? base?.skill : undefined;
  const skill = standardName(choices.skill ?? inherited ?? usual);
  return { name: base?.name ?? choices.name, skill, damage, muscle, max: muscle ? max : undefined };
}

export const weaponCommand = actionCommand({
  ...COMMANDS.weapon,
  examples: ['/weapon name:Pistol damage:14', '/weapon name:Sabre damage:+5 max:19'],
  edit: true,
  aim: groupAim,
  options,
  suggest: {
    name: (caller: Caller<Torg>) => [...firstActor(caller).sheet.weapons, ...WEAPONS],
    skill: () => standardSkills,
  },
  resolve(scene: TorgScene, { choices }) {
    if (mentalField(choices.skill ?? ''))
      throw new Refusal('A psionic attack is a power. Write it with /power torg damage:.');
    writeWeapon(scene, (sheet) => buildWeapon(sheet, choices), choices.remove);
  },
  tell(view, telling) {
    const { own, choices } = view;
    const weapon = buildWeapon(own.before, choices);
    const { value, skilled } = ratingIn(own.character.sheet, weapon.skill);
    const advice = skilled ? '.' : `, unskilled. /skill name:${weapon.skill} sets a value.`;
    const line = `${describeWeapon(weapon)}\nAttacks at ${value}${advice}`;
    return gearCard(view, telling, 'weapon', weapon.name, choices.remove ? undefined : line);
  },
});
