import { checksOfKind, headlineOf, signedSteps } from '#commands/alternity/narration';
import { actions, requireTurnForTwo, steps } from '#commands/alternity/options';
import { askCommand, askOption } from '#commands/character/ask';
import { aimCheck, checkName, groupHeadline, loneChecker, tending } from '#commands/lib/checks';
import { COMMANDS } from '#commands/lib/declarations';
import { choice, groupRollOptions } from '#commands/lib/options';
import { listOfNames } from '#commands/lib/phrases';
import { actorsEvents, type Headline, onTargets } from '#commands/lib/verb-cards';
import { verbCommand } from '#commands/lib/verb-command';
import { checkedSkill, checkTarget, score, takesTurn } from '#commands/lib/verbs';
import { type Medicine, medicineOf } from '#rules/alternity/character/healing';
import { ableToCheck, CHECK_USES, checkable, checkSkill } from '#rules/alternity/character/skill-check';
import { mayTry } from '#rules/alternity/check';
import { editionIn } from '#rules/alternity/edition';
import { HELPED, helpSteps, isTaunt, TAUNTED } from '#rules/alternity/effects';
import { heldSkill } from '#rules/alternity/held-skills';
import type { Alternity, AlternityScene } from '#rules/alternity/scene';
import { canAct, type Sheet } from '#rules/alternity/sheet';
import { ABILITY_NAMES, abilityNamed, broadSkillOf, listedSkill, STANDARD_SKILLS } from '#rules/alternity/skills';
import { strengthOf } from '#rules/alternity/steps';
import { noteAnswered } from '#rules/asking';
import type { Options } from '#rules/state';
import { type ActionView, type Caller, type ChoicesOf, putFirst, type Seen } from '#table';
import type { Named } from '#text';

export const checkOptions = {
  skill: checkedSkill,
  steps,
  target: checkTarget,
  use: choice('What first aid or treatment restores, or help to assist the target', CHECK_USES),
};
const options = { ...checkOptions, score, ask: askOption, turn: takesTurn, actions, ...groupRollOptions };
export type CheckChoices = ChoicesOf<typeof options>;

/** Lists the sheet's skills first. Untrained skills follow, with the medical ones at the front. */
export function skillsToCheck(sheet: Sheet, settings: Options): Named[] {
  const edition = editionIn(settings);
  const others = STANDARD_SKILLS.filter(({ name }) => !heldSkill(sheet, name, edition) && mayTry(sheet, name, edition));
  return [...checkable(sheet, edition), ...putFirst(others, ({ name }) => medicineOf(name))];
}

export function suggestSkills(caller: Caller<Alternity>): Named[] {
  const who = loneChecker(caller);
  return who ? skillsToCheck(who.sheet, caller.view.settings) : [...STANDARD_SKILLS, ...ABILITY_NAMES];
}

function headline(view: Seen<Alternity, CheckChoices>): Headline {
  const checks = checksOfKind(actorsEvents(view), 'plain');
  const rolled = checks[0]?.skill;
  const typed = view.choices.skill;
  // When an ability is rolled in place of a skill, the title still names the skill that was asked for.
  const standsInFor = typed && abilityNamed(rolled ?? '') && listedSkill(typed)?.name;
  const skill = typed && (standsInFor || rolled);
  const successes = checks.map(({ degree }) => strengthOf(degree) > 0);
  if (checks.length > 1) return groupHeadline(successes, skill);
  const whom = view.choices.use === 'help' ? `, to help ${listOfNames(view.targets)}` : onTargets(view);
  return headlineOf(view.own.events, 'plain', `${checkName(view.own.character, skill)}${whom}`);
}

export function medicineGiven({ skill, target, use }: CheckChoices): Medicine | undefined {
  return target === undefined || use === 'help' ? undefined : medicineOf(skill);
}

function taunts({ skill, target, use }: CheckChoices, settings: Options): boolean {
  return target !== undefined && use !== 'help' && isTaunt(skill, editionIn(settings));
}

function isTurn(choices: CheckChoices, asked: number | undefined, settings: Options): boolean {
  const { turn, actions, use } = choices;
  const isAction = use === 'help' || medicineGiven(choices)?.stun !== undefined || taunts(choices, settings);
  return !asked && (turn === true || Boolean(actions) || isAction);
}

/** Says what a taunt or an assistant has done, where the target's own lines on the card cannot. */
function effectOnTarget(view: Seen<Alternity, CheckChoices>): string[] {
  const [target] = view.targets;
  const wasTaunted = view.before.characters.find(({ id }) => id === target?.id)?.sheet.wasTaunted;
  if (wasTaunted && taunts(view.choices, view.settings))
    return ['An earlier taunt has worked, so this one does nothing.'];
  if (!target || target.sheet) return [];
  return checksOfKind(actorsEvents(view), 'plain').flatMap(({ degree, skill = '' }) => {
    if (view.choices.use === 'help')
      return `${target.name} is helped: ${signedSteps(helpSteps(degree))} on their next ${broadSkillOf(skill)} /check.`;
    const steps = taunts(view.choices, view.settings) && strengthOf(degree);
    const when = view.fight ? ' after this phase' : '';
    return steps ? `${target.name} is taunted: ${signedSteps(steps)} on the next thing that they try${when}.` : [];
  });
}

/** Players are told of an NPC's check only if it has done something to their character. */
function witnessed(view: ActionView<Alternity>, whom: string): Headline | undefined {
  const has = ({ name }: Named): boolean =>
    view.changes.some(({ events }) => events.some((event) => event.type === 'effect' && event.name === name));
  const who = view.actor?.name ?? 'Someone';
  if (has(TAUNTED)) return { title: `${who} taunts ${whom}`, tone: 'harm' };
  return has(HELPED) ? { title: `${who} tries to help ${whom}`, tone: 'info' } : tending(view, whom);
}

export const checkCommand = verbCommand({
  ...COMMANDS.check,
  examples: [
    '/check skill:Sneak steps:1',
    '/check score:12',
    '/check ask:the party skill:Perception',
    '/check skill:Perception target:Guard use:help',
  ],
  options,
  suggest: { skill: suggestSkills },
  aim: aimCheck,
  check: requireTurnForTwo,
  isTurn,
  resolve(scene: AlternityScene, { choices, asked }) {
    const { skill, score, steps, use, actions } = choices;
    const manner = { isTurn: isTurn(choices, asked, scene.read('settings')), isAsked: asked !== undefined };
    noteAnswered(scene, asked);
    checkSkill(scene, { skill, score, steps, use, actions, ...manner });
  },
  headline,
  witnessed,
  remarks: effectOnTarget,
  chosen: ({ use }) => [use && use !== 'help' && `treats ${use}`],
  showsHealth: ({ choices }) => medicineGiven(choices) !== undefined,
  repeatable(view) {
    const { choices, settings, own } = view;
    const worksOnce = medicineGiven(choices) || taunts(choices, settings);
    return canAct(own.character.sheet) && choices.use !== 'help' && !(worksOnce && headline(view).tone === 'success');
  },
  repeats: true,
  noNextSteps: true,
});

export const ask = askCommand<Alternity>(checkOptions, ableToCheck);
