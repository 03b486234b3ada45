import { able } from '../../../src/rules/combat.ts';
import { ATTRIBUTES, attributeName, attributeNamed, standardName } from '../../../src/rules/torg/attributes.ts';
import { ratingIn, skillsOf } from '../../../src/rules/torg/character/skills.ts';
import type { PlainCheck } from '../../../src/rules/torg/check.ts';
import { plainCheck } from '../../../src/rules/torg/check.ts';
import { HIGHEST_VALUE } from '../../../src/rules/torg/power.ts';
import type { Torg, TorgScene } from '../../../src/rules/torg/scene.ts';
import { worldOf } from '../../../src/rules/torg/scene.ts';
import type { Sheet } from '../../../src/rules/torg/sheet.ts';
import { isUnconscious } from '../../../src/rules/torg/sheet.ts';
import { actors, type Seen } from '../../../src/table/index.ts';
import { lookUp } from '../../../src/text/lookup.ts';
import type { Named } from '../../../src/text/names.ts';
import { aimCheck, checkName, groupHeadline } from '../../lib/checks.ts';
import { flag, groupRollOptions, whole } from '../../lib/options.ts';
import { plain } from '../../lib/suggestions.ts';
import type { Headline } from '../../lib/verb-cards.ts';
import { actorsEvents } from '../../lib/verb-cards.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { checkedSkill, score, VERBS } from '../../lib/verbs.ts';
import type { TorgCaller } from '../types.ts';
import { standardSkills } from './gear.ts';

export const difficulty = whole('The DN to reach', 0, HIGHEST_VALUE);

function checkable(sheet: Sheet): Named[] {
  return [...skillsOf(sheet), ...plain(...ATTRIBUTES.map(attributeName))];
}

function trialOf(sheet: Sheet, typed: string): Pick<PlainCheck, 'score' | 'label' | 'unskilled'> {
  const search = {
    what: 'skill or attribute on the sheet',
    advice: 'Add it with /skill, give score:, or name its attribute with unskilled:true.',
    otherwise: standardSkills,
  };
  const name = attributeNamed(typed) ?? lookUp(checkable(sheet), standardName(typed), search).name;
  const { value, label, skilled } = ratingIn(sheet, name);
  return skilled ? { score: value, label } : { score: value, label: `${name}, unskilled`, unskilled: true };
}

function headline(view: Seen<Torg, { skill?: string }>): Headline {
  const checks = actorsEvents(view).filter((event) => event.type === 'check' && !event.veiled);
  const skill = view.choices.skill && checks[0]?.skill[0]?.label;
  if (checks.length > 1)
    return groupHeadline(
      checks.map(({ success }) => success),
      skill,
    );
  const { success, level, total } = checks[0] ?? {};
  const check = checkName(view.own.character, skill);
  if (success === undefined) return { title: `A total of ${total}: ${check}`, tone: 'info' };
  return success
    ? { title: `${level} success: ${check}`, tone: 'success' }
    : { title: `Failure: ${check}`, tone: 'failure' };
}

export const checkCommand = verbCommand({
  ...VERBS.check,
  examples: ['/check score:12 difficulty:10', '/check skill:Perception difficulty:12'],
  options: {
    score,
    skill: checkedSkill,
    difficulty,
    unskilled: flag('Unskilled, so a 20 does not roll again'),
    ...groupRollOptions,
  },
  suggest: {
    skill: (caller: TorgCaller) => [
      ...actors(caller)
        .slice(0, 1)
        .flatMap(({ sheet }) => checkable(sheet)),
      ...standardSkills,
    ],
  },
  aim: aimCheck,
  resolve(scene: TorgScene, { choices }) {
    for (const who of able(scene, (sheet) => !isUnconscious(sheet))) {
      const trial = choices.skill === undefined ? { score: choices.score ?? 0 } : trialOf(who.sheet, choices.skill);
      scene.apply(who, plainCheck(who.sheet, { ...choices, ...trial }, worldOf(scene, who)));
    }
  },
  headline,
  repeatable: ({ own }) => !isUnconscious(own.character.sheet),
  again: (_, { options }) => options,
  noNextSteps: true,
});
