// Turns the panel's picks and options into a call, and says what **Go** would do.

import { type AllCheckOptions, COMMANDS } from '#commands/lib/declarations';
import { listOfNames, plural } from '#commands/lib/phrases';
import { catalogueOf } from '#commands/lib/powers';
import { powerWording } from '#commands/lib/sheets';
import { outOfTurn } from '#commands/lib/turn-checks';
import { isInFight } from '#rules/order-of-play';
import { type Character, idsOf, type Options } from '#rules/state';
import {
  type Button,
  type Call,
  callTo,
  type GameCommand,
  optionsIn,
  type Part,
  Question,
  targetsOf,
  withCharacters,
  withOptions,
} from '#table';
import { bold, named, Refusal } from '#text';
import { pickedTargets, priceOf, withUse } from './lists.ts';
import { answerLines, optionsButton, optionsGiven } from './options-form.ts';
import type { PanelState, Picked } from './panel.ts';

const VERB_NAMES = { maintain: 'Maintain', resist: 'Resist', recover: 'Rest', learn: 'Learn' };
const EXPLANATIONS = {
  maintain: 'Go keeps your powers up. Options says for how long, if not for one round.',
  recover: 'Go ends your powers, and rests. Options says for how long.',
};

const NO_TARGET: Part = { lines: ['Pick a target.'], buttons: [] };

/** `given` are the form's options, which win over the lists. */
export function titleOf(state: PanelState, given: Options = {}): string {
  const { verb, lesson, ...picked } = state.picked;
  const { power = picked.power, weapon = picked.weapon, skill = picked.skill, use: typedUse, target } = given;
  const { name = lesson } = given;
  const use = picked.use && String(typedUse ?? picked.use);
  const what = verb ? VERB_NAMES[verb] + (name ? ` ${name}` : '') : (power ?? weapon ?? skill);
  const targetNames = target ?? listOfNames(pickedTargets(state));
  return `${listOfNames(state.acting)}${what ? `: ${withUse(String(what), use)}` : ''}${targetNames && ` on ${targetNames}`}`;
}

/** The call that the lists have picked, without the form's options. */
function pickedCall(state: PanelState, { sheet }: Character): Call | undefined {
  const { panel, caller, picked, answers } = state;
  const { power, weapon, skill, verb, lesson, use, actions } = picked;
  const target = pickedTargets(state)[0]?.name;
  if (power) return callTo(COMMANDS.activate, { power, target });
  if (weapon) return withOptions<Picked>(callTo(COMMANDS.attack, { weapon, target }), { use, actions });
  if (verb) {
    const offer = lesson === undefined ? undefined : named(panel.lessons(caller, sheet), lesson);
    return { command: COMMANDS[verb].name, options: offer?.options ?? {} };
  }
  if (!skill) return undefined;
  // A skill that has been given a difficulty stays a check.
  const attack = target === undefined || 'difficulty' in answers ? undefined : panel.interaction?.(skill, target);
  return attack ?? withOptions<Picked>(callTo(COMMANDS.check, { skill, target }), { use, actions });
}

function needsTarget({ panel, caller: { view } }: PanelState, { sheet }: Character, call: Call): boolean {
  const { power, skill } = optionsIn(COMMANDS.odds, call);
  if (call.command === COMMANDS.attack.name || (skill !== undefined && panel.needsPatient(skill))) return true;
  if (call.command !== COMMANDS.activate.name) return false;
  const known = named(view.system.mechanics.known(sheet, view.settings), power ?? '');
  return known ? powerWording(view).needsTarget(known) : false;
}

/** In a fight, a check gets an extra button, which rolls it without spending the turn. */
function goButtons({ caller, acting, picked }: PanelState, call: Call): Button[] {
  const { fight } = caller.view;
  // Whether the other commands take a turn depends on their options. They offer **On my turn** themselves.
  const isTurn = !picked.verb && optionsIn(COMMANDS.check, call).turn !== false;
  const later = isTurn && !caller.isGm && isInFight(fight, acting[0]?.id) && outOfTurn(caller, idsOf(acting));
  const isTurnOptional = isTurn && call.command === COMMANDS.check.name && fight !== undefined;
  const asTurn = isTurnOptional ? withOptions<AllCheckOptions>(call, { turn: true }) : call;
  const when = later ? { later: true } : { turn: isTurn ? fight?.turn : undefined };
  return [
    { label: later ? 'On my turn' : 'Go', style: 'primary', call: { ...asTurn, ...when } },
    ...(isTurnOptional && call.targetId === undefined ? [{ label: 'Roll without my turn', call }] : []),
  ];
}

function rollPreview(state: PanelState, who: Character, command: GameCommand, given: Call): Part {
  const { panel, caller, acting } = state;
  const { target, score } = optionsIn(COMMANDS.check, given);
  const picked = pickedTargets(state);
  // The form may name other targets, or a score to roll in place of the skill.
  const targets =
    target === picked[0]?.name ? picked : targetsOf({ ...caller, call: { ...given, characterId: who.id } });
  const call = score === undefined ? given : withOptions<AllCheckOptions>(given, { skill: undefined });
  if (targets.length === 0 && needsTarget(state, who, call)) return NO_TARGET;
  command.action?.parse(call.options);
  const actorIds = command.specs.some(({ takesGroup }) => takesGroup) ? idsOf(acting) : [who.id];
  const targetIds = idsOf(targets);
  const buttons = goButtons(state, withCharacters(call, actorIds, targetIds));
  if (score !== undefined) return { lines: [], buttons };
  // Targets that were picked one by one have odds of their own.
  const weighed = state.picked.also ? targetIds : targetIds.slice(0, 1);
  try {
    const { title, outcome = title } = panel.odds({ ...caller, call: withCharacters(call, [who.id], weighed) }).card;
    const further = 'Further targets change the roll. Pick one to see its odds.';
    return { lines: [targets.length > weighed.length ? further : bold(outcome)], buttons };
  } catch (error) {
    // A question leaves the roll possible: the user can answer it after pressing **Go**.
    if (error instanceof Question) return { lines: [error.message], buttons };
    if (error instanceof Refusal && targets.length === 0 && error.message.includes('target:')) return NO_TARGET;
    throw error;
  }
}

function lessonPreview(state: PanelState, who: Character, command: GameCommand, call: Call): Part {
  const { name } = call.options;
  if (name === undefined) {
    const points = state.caller.view.system.mechanics.pools.filter((pool) => pool.of(who.sheet) > 0);
    const held = points.map((pool) => plural(pool.of(who.sheet), pool.one, pool.many)).join(' and ');
    return { lines: [`Pick what to learn. ${who.name} has ${held || 'no points to spend'}.`], buttons: [] };
  }
  command.action?.parse(call.options);
  const choices = { ...call.options, name: String(name) };
  const { words, held, isAffordable } = priceOf(state, who, choices, catalogueOf(state.caller));
  return {
    lines: [`It costs ${bold(words)}, and ${who.name} has ${held}.${isAffordable ? '' : ' The GM awards more.'}`],
    buttons: isAffordable ? goButtons(state, { ...call, characterId: who.id }) : [],
  };
}

function previewOf(state: PanelState, who: Character, command: GameCommand, call: Call): Part {
  const { verb } = state.picked;
  if (!verb) return rollPreview(state, who, command, call);
  if (verb === 'learn') return lessonPreview(state, who, command, call);
  command.action?.parse(call.options);
  // The panel has said what resisting is for, so the command need not.
  const buttons = goButtons(state, { ...call, characterId: who.id, confirmed: verb === 'resist' || undefined });
  return { lines: [verb === 'resist' ? state.panel.resistance : EXPLANATIONS[verb]], buttons };
}

/** If the action is not possible yet, the lines say why, and **Options** stays so that a slip can be put right. */
export function preview(state: PanelState, who: Character): Part & { given: Options } {
  const call = pickedCall(state, who);
  const command = state.commands.find(({ name }) => name === call?.command);
  if (!call || !command) return { lines: [...answerLines(state), 'Pick what to do.'], buttons: [], given: {} };
  const options = optionsButton(state, command, titleOf(state), Object.keys(call.options));
  const ways = state.panel.ways?.(state, who) ?? [];
  let given: Options = {};
  try {
    given = optionsGiven(state, command);
    const { lines, buttons } = previewOf(state, who, command, withOptions<Options>(call, given));
    return { lines: [...answerLines(state), ...lines], buttons: [...buttons.toSpliced(1, 0, options), ...ways], given };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { lines: [...answerLines(state), `⚠ ${error.message}`], buttons: [options, ...ways], given };
  }
}
