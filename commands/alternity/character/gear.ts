import { describeScore } from '#commands/alternity/narration';
import { damageType, firepower } from '#commands/alternity/options';
import { everySkill } from '#commands/alternity/psionics/attempt-options';
import { COMMANDS } from '#commands/lib/declarations';
import { gearCard } from '#commands/lib/gear';
import { flag, text, whole } from '#commands/lib/options';
import { joined, signed } from '#commands/lib/phrases';
import { firstActor, plain } from '#commands/lib/suggestions';
import { skillOptions, weaponOptions } from '#commands/lib/verbs';
import { parseDamages, ratingsIn } from '#rules/alternity/amounts';
import { ARMOURS, WEAPONS } from '#rules/alternity/catalogue/gear';
import { SCATTER } from '#rules/alternity/character/hit';
import { isRanged, weaponCheckSpec } from '#rules/alternity/combat/weapons';
import { CATALOGUE } from '#rules/alternity/disciplines';
import { editionIn, type RevisedWeapon, weaponInEdition } from '#rules/alternity/edition';
import { type Armour, parseRange, type Weapon } from '#rules/alternity/gear';
import { heldSkill, skillScore, writeSkill } from '#rules/alternity/held-skills';
import { type Alternity, type AlternityScene, editionOf } from '#rules/alternity/scene';
import type { Sheet } from '#rules/alternity/sheet';
import { HIGHEST_RANK, isBroad, type Skill, STANDARD_SKILLS, sameSkill, standardOf } from '#rules/alternity/skills';
import { weaponMeant, writeWeapon } from '#rules/combat';
import { actionCommand, type Caller, type ChoicesOf, given, groupAim } from '#table';
import { bold, capital, lookUp, named, Refusal, sameWord } from '#text';

/** Labels a skill, as in `broad` or `rank 2`. `/character paste` must be able to read the label back. */
function kindOf({ name, score, rank, broad, ability }: Skill): string | undefined {
  if (broad) return score ? 'broad score' : 'broad';
  if (rank) return ability ? `${capital(ability)} rank ${rank}` : `rank ${rank}`;
  return isBroad(standardOf(name)) ? 'score' : undefined;
}

export function describeSkill(sheet: Sheet, skill: Skill): string {
  const kind = kindOf(skill);
  return `${skill.name} ${describeScore(skillScore(sheet, skill))}${kind ? ` (${kind})` : ''}`;
}

export function describeWeapon(weapon: RevisedWeapon): string {
  const { name, damage, type, range, thrown, blast, automatic, accuracy, firepower = 'ordinary', skill } = weapon;
  const facts = joined(
    `${damage} ${type}`,
    thrown ? 'thrown' : range && `${range.join('/')} m`,
    blast && 'blast',
    automatic && 'automatic',
    weapon.scatters && `${SCATTER.short}, ${SCATTER.long}`,
    accuracy !== undefined && `accuracy ${signed(accuracy)}`,
    firepower !== 'ordinary' && `${capital(firepower)} firepower`,
    `with ${skill}`,
  );
  return `${bold(name)} ${facts}`;
}

/** Accepts a name from `ARMOURS`, three ratings, or `none`. */
export function armourNamed(typed: string): Armour | undefined {
  if (/^(none|no|0)$/i.test(typed)) return undefined;
  const ratings = ratingsIn(typed);
  const advice = 'For other armour, give its ratings against LI/HI/En, such as d4-1/d4-1/d6-3.';
  return ratings ? { ratings } : lookUp(ARMOURS, typed.replace(/armor/i, 'armour'), { what: 'listed armour', advice });
}

export const skillCommand = actionCommand({
  ...COMMANDS.skill,
  examples: ['/skill name:Sneak rank:2', '/skill name:Deception broad:true', '/skill name:Pistol value:11'],
  edit: true,
  aim: groupAim,
  options: {
    ...skillOptions,
    rank: whole('A specialty’s rank, so that it follows its ability; 0 takes it off', 0, HIGHEST_RANK),
    broad: flag('A broad skill, which rolls at +1 step'),
  },
  suggest: { name: (caller: Caller<Alternity>) => [...firstActor(caller).sheet.skills, ...STANDARD_SKILLS] },
  resolve(scene: AlternityScene, { choices }) {
    const { name, value, rank, broad } = choices;
    if (named(everySkill([...scene.actor.sheet.powers, ...CATALOGUE]), name))
      throw new Refusal(`${name} is a psionic skill. Write it with /power alternity.`);
    for (const who of scene.actors)
      scene.put({ ...who, sheet: writeSkill(who.sheet, { name, value, rank, broad }, editionOf(scene)) });
  },
  tell(view, telling) {
    const { sheet } = view.own.character;
    const { name: typed, value, rank, broad } = view.choices;
    const name = rank !== undefined && sameSkill(typed, 'Stealth') ? 'Stealth-sneak' : typed;
    const isRemoved = value === 0 || rank === 0 || (broad === false && !value);
    const own = isRemoved ? undefined : (heldSkill(sheet, name, editionIn(view.settings)) ?? { name });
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
  automatic: flag('It can fire a burst, or on autofire'),
};

const WEAPON_SKILLS = plain(...new Set(WEAPONS.map(({ skill }) => skill)));

function reachOf(typed: string | undefined, base: Weapon | undefined): Pick<Weapon, 'range' | 'thrown'> {
  if (typed === undefined) return { range: base?.range, thrown: base?.thrown };
  if (sameWord(typed, 'thrown')) return { range: undefined, thrown: true };
  return { range: parseRange(typed), thrown: undefined };
}

function usualKind({ range, thrown }: Partial<Weapon>, skill = 'Blade'): Pick<Weapon, 'skill' | 'type'> {
  if (thrown) return { skill: 'Throw', type: 'LI' };
  return isRanged({ range, skill }) ? { skill: 'Pistol', type: 'HI' } : { skill: 'Blade', type: 'LI' };
}

export function buildWeapon({ weapons }: Sheet, choices: ChoicesOf<typeof options>): Weapon {
  const meant = weaponMeant(weapons, WEAPONS, choices);
  const { name, skill, type, firepower, accuracy, blast, automatic } = choices;
  // A published weapon with custom damage inherits only its skill, its type and its ranges.
  const isOwn = meant && choices.damage !== undefined && !weapons.includes(meant);
  const withoutTraits = { accuracy: undefined, blast: undefined, automatic: undefined, firepower: undefined };
  const base = isOwn ? { ...meant, ...withoutTraits } : meant;
  const reach = reachOf(choices.range, base);
  const damage = choices.damage === undefined ? (base?.damage ?? '') : parseDamages(choices.damage);
  const changes = given({ skill, type, firepower, accuracy, blast, automatic });
  const weapon = { name, ...usualKind(reach, skill), ...base, ...changes, ...reach, damage };
  for (const field of ['accuracy', 'blast', 'automatic'] as const) if (!weapon[field]) weapon[field] = undefined;
  return weapon;
}

export const weaponCommand = actionCommand({
  ...COMMANDS.weapon,
  examples: [
    '/weapon name:9mm charge pistol',
    '/weapon name:Laser damage:d4+1w/d6+1w/d4m type:En range:20/40/200 skill:Pistol',
  ],
  edit: true,
  aim: groupAim,
  options,
  suggest: {
    name: (caller: Caller<Alternity>) => [...firstActor(caller).sheet.weapons, ...WEAPONS],
    skill: (caller: Caller<Alternity>) => [...firstActor(caller).sheet.skills, ...WEAPON_SKILLS],
  },
  resolve: (scene: AlternityScene, { choices }) =>
    writeWeapon(scene, (sheet) => buildWeapon(sheet, choices), choices.remove),
  tell(view, telling) {
    const { own, choices } = view;
    const edition = editionIn(view.settings);
    const weapon = weaponInEdition(buildWeapon(own.before, choices), edition);
    const { score, untrained } = weaponCheckSpec(own.character.sheet, weapon, edition);
    const advice = untrained ? `, untrained. /skill name:${weapon.skill} gives it a rank.` : '.';
    const line = `${describeWeapon(weapon)}\nAttacks at ${describeScore(score)}${advice}`;
    return gearCard(view, telling, 'weapon', weapon.name, choices.remove ? undefined : line);
  },
});
