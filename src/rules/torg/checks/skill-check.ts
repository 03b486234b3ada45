import { beginAction } from '#rules/acting';
import { able, living, trained } from '#rules/combat';
import { type Character, isNpc } from '#rules/state';
import {
  ATTRIBUTES,
  attributeName,
  attributeNamed,
  STANDARD_SKILLS,
  standardName,
  standardSkill,
} from '#rules/torg/attributes';
import {
  attributeOf,
  effectTerms,
  mayTry,
  ownSkill,
  ratingIn,
  skillsOf,
  termOf,
  termsOnEveryTotal,
} from '#rules/torg/character/skills';
import { type CheckSpec, check } from '#rules/torg/check';
import type { Check } from '#rules/torg/events';
import { playRound } from '#rules/torg/psionics/upkeep';
import { rollBonus } from '#rules/torg/roll';
import type { BonusRoll } from '#rules/torg/round-state';
import type { Run } from '#rules/torg/run';
import { runOn, type Torg, type TorgScene } from '#rules/torg/scene';
import { isDead, isUnconscious, requireConscious, type Sheet } from '#rules/torg/sheet';
import { modifiers, type Term } from '#rules/working';
import { lookUp, withWords } from '#text/lookup';
import { type Named, sameName } from '#text/names';
import { Refusal } from '#text/refusal';
import { requireTreatable, treat } from './first-aid.ts';

// `/check`: a plain score, any skill or attribute, and first aid.

export interface CheckOptions {
  score?: number;
  skill?: string;
  unskilled?: boolean;
  difficulty?: number;
  modifier?: number;
  /** It is an action of the round, with so many more to come. */
  turn?: boolean;
  actions?: number;
}

/** The skill that a target sets against each of these. Any other meets itself. */
const OPPOSED = new Map([
  ['charm', 'willpower'],
  ['persuasion', 'willpower'],
  ['stealth', 'find'],
]);
const HEALING_SKILLS = [{ name: 'first aid' }, { name: 'medicine' }];

export function checkable(sheet: Sheet): Named[] {
  return [...skillsOf(sheet), ...ATTRIBUTES.map((attribute) => ({ name: attributeName(attribute) }))];
}

export function isHealingSkill(typed: string | undefined): boolean {
  return typed !== undefined && typed.length > 2 && withWords(HEALING_SKILLS, standardName(typed)).length === 1;
}

/** The name of the skill that was typed. A lone `scholar (history)` answers to `scholar`. */
export function skillMeant(sheets: readonly Sheet[], typed: string): string {
  const own = sheets
    .flatMap(checkable)
    .filter((one, index, all) => all.findIndex(({ name }) => sameName(name, one.name)) === index);
  const name = standardName(typed);
  const [field, another] = own.filter((one) => standardSkill(one.name)?.name === name);
  if (attributeNamed(typed)) return typed;
  if (field && !another && sheets.length === 1) return field.name;
  if (/[(:]/.test(name) && standardSkill(name)) return name;
  const search = {
    what: 'skill or attribute',
    advice: 'Add it with /skill, or give score:.',
    otherwise: STANDARD_SKILLS,
  };
  return lookUp(own, name, search).name;
}

/** The actors who are conscious and may try the skill. */
export function ableToCheck(scene: TorgScene, typed: string | undefined): string | undefined {
  const conscious = able(scene, (sheet) => !isUnconscious(sheet));
  for (const { sheet } of conscious) requireConscious(sheet);
  if (typed === undefined) return undefined;
  const skill = skillMeant(
    conscious.map(({ sheet }) => sheet),
    typed,
  );
  trained(scene, skill, (sheet) => mayTry(sheet, skill), 'It can be bought with /learn, or written with /skill.');
  return skill;
}

function skillTerms(
  sheet: Sheet,
  skill: string | undefined,
  { score = 0, unskilled }: CheckOptions,
): { terms: Term[]; skilled: boolean } {
  if (skill === undefined)
    return { terms: [{ label: 'score', value: score }, ...termsOnEveryTotal(sheet)], skilled: !unskilled };
  const { label, value, skilled } = ratingIn(sheet, skill);
  return {
    terms: [{ label: skilled ? label : `${skill}, unskilled`, value }, ...effectTerms(sheet, skill)],
    skilled: skilled && !unskilled,
  };
}

function rollCheck(run: Run, skill: string | undefined, spec: Omit<CheckSpec, 'skill'>, options: CheckOptions): Check {
  const { turn, actions = 0, modifier } = options;
  const { terms, skilled } = skillTerms(run.sheet, skill, options);
  const made = (roll: BonusRoll, multiAction?: number): Check => {
    // Without a difficulty, what would raise it comes off the total.
    const sign = spec.against.length > 0 ? 1 : -1;
    const changes = modifiers({
      'multi-action': multiAction && sign * multiAction,
      modifier: modifier && sign * modifier,
    });
    return check(
      run,
      sign > 0
        ? { ...spec, skill: terms, against: [...spec.against, ...changes], added: changes }
        : { ...spec, skill: [...terms, ...changes] },
      roll,
    );
  };
  if (!turn) return made(rollBonus(run, 'check', skilled));
  return playRound(run, { actions: 1 + actions, later: actions }, ({ ranks, roll }) =>
    made(roll(skilled), ranks.onAction(0)),
  );
}

function giveFirstAid(
  scene: TorgScene,
  skill: string | undefined,
  patient: Character<Torg>,
  options: CheckOptions,
): void {
  const { actor: healer } = scene;
  if (scene.actors.length > 1) throw new Refusal('A patient gets one try at first aid. Name one character to make it.');
  const { difficulty = requireTreatable(patient, isNpc(patient) && !isNpc(healer)) } = options;
  requireTreatable(patient, true);
  const spec = {
    kind: 'healing' as const,
    target: patient === healer ? undefined : patient.id,
    against: [{ label: 'DN', value: difficulty }],
  };

  const { success } = runOn(scene, healer.id, (run) => rollCheck(run, skill, spec, options));
  runOn(scene, patient.id, (run) => treat(run, success === true));
}

export function checkSkill(scene: TorgScene, options: CheckOptions): void {
  const { difficulty, turn, actions } = options;
  const [target] = living(scene, 'targets', isDead);
  const patient = isHealingSkill(options.skill) && (target ?? (scene.aimsAtSelf ? scene.actor : undefined));
  if (actions !== undefined && !turn)
    throw new Refusal('actions: is for a check that takes the turn. Add turn:true, or leave it out.');
  const skill = ableToCheck(
    scene,
    patient ? withWords(HEALING_SKILLS, standardName(options.skill ?? ''))[0]?.name : options.skill,
  );
  if (turn) for (const who of scene.actors) beginAction(scene, who);
  if (patient) {
    giveFirstAid(scene, skill, scene.character(patient.id), options);
    return;
  }
  const opposed =
    target && skill
      ? [
          termOf(
            ratingIn(
              target.sheet,
              OPPOSED.get(skill) ?? skill,
              attributeOf(ownSkill(scene.actor.sheet, skill) ?? { name: skill }),
            ),
          ),
        ]
      : [];
  const against = difficulty === undefined ? opposed : [{ label: 'DN', value: difficulty }];
  for (const { id } of scene.actors)
    runOn(scene, id, (run) => rollCheck(run, skill, { kind: 'plain', target: target?.id, against }, options));
}
