import { z } from 'zod';
import { COMMANDS } from '#commands/lib/declarations';
import { characters, flag, text, unlisted } from '#commands/lib/options';
import { listOfNames } from '#commands/lib/phrases';
import { powerWording } from '#commands/lib/sheets';
import { stateLines } from '#commands/lib/state-lines';
import { inPlayFirst } from '#commands/lib/suggestions';
import { actingFor, asSeenBy, awaitedOf, outOfTurn } from '#commands/lib/turn-checks';
import { isInFight } from '#rules/order-of-play';
import { type Character, isNpc, type Ruleset } from '#rules/state';
import {
  actors,
  type Button,
  type Call,
  type Caller,
  type ChoicesOf,
  type Content,
  callTo,
  type GameCommand,
  gameCommand,
  type Known,
  namedOrCurrentCharacter,
  namesActor,
  playable,
  putFirst,
  Question,
  sections,
  type TakenBy,
  withOptions,
} from '#table';
import { bold } from '#text/markup';
import { groupOf, groupWith } from '#text/name-lists';
import { type Named, named } from '#text/names';
import { Refusal } from '#text/refusal';
import { choiceOf, menu } from './menus.ts';
import { otherChoices, pendingChoices } from './other-choices.ts';

// A private panel for playing without typing. Nothing is stored: each choice is a call that draws the panel again.

const ODDS_LINES = 10;
/**
 * The panel shows at most this many buttons for open decisions and reactions.
 * The rest go in **Something else**.
 */
const PENDING_BUTTONS = 3;

interface Panel<R extends Ruleset> {
  /** A weapon that is marked `several` can attack a whole group at once. */
  weapons(sheet: R['sheet']): (Named & { several?: boolean })[];
  skills(sheet: R['sheet']): Named[];
  needsPatient(skill: string): boolean;
  /** Some skills, such as taunt, are attacks when they have a target. This returns the call for such an attack. */
  interaction?(skill: string, target: string): Call | undefined;
  /** Extra buttons for spending a turn in this game. */
  turns?: Button[];
  odds(caller: Caller<R>): Content;
}

const index = unlisted(z.int().min(0).max(1000).optional());
/** Four of the panel's menus have pages. Each of these options is the index of the first item that its menu shows. */
const listStarts = { abilities: index, skills: index, targets: index, others: index };
const options = {
  character: characters,
  power: unlisted(text('The power')),
  weapon: unlisted(text('The weapon')),
  skill: unlisted(text('The skill')),
  at: unlisted(z.int().optional()),
  group: unlisted(flag('It is aimed at the whole group of the character with the id in at')),
  ...listStarts,
};
type Picked = ChoicesOf<typeof options>;

interface PanelState<R extends Ruleset = Ruleset> {
  caller: Caller<R>;
  acting: Character<R>[];
  picked: Picked;
}

function idsIfSeveral(all: readonly { id: number }[]): number[] | undefined {
  return all.length > 1 ? all.map(({ id }) => id) : undefined;
}

function redraw({ caller, acting }: PanelState, changes: Partial<Picked>): Call {
  const { command, options } = caller.call;
  const same = { command, options, characterId: acting[0]?.id, characterIds: idsIfSeveral(acting), page: 0 };
  return withOptions<Picked>(same, { character: undefined, ...changes });
}

function list(state: PanelState, start: keyof typeof listStarts, heading: string, choices: Button[]): Button[] {
  return menu(heading, choices, state.picked[start] ?? 0, (from) => redraw(state, { [start]: from }));
}

/** Shortens the /odds card to `ODDS_LINES`. It ends at a blank line, so that no heading loses all its lines. */
function firstSections(lines: readonly string[]): string[] {
  const end = lines.length <= ODDS_LINES ? lines.length : lines.lastIndexOf('', ODDS_LINES);
  return lines.slice(0, end > 0 ? end : ODDS_LINES).filter(Boolean);
}

function weigh<R extends Ruleset>(panel: Panel<R>, caller: Caller<R>): { lines: string[]; possible: boolean } {
  try {
    const { title, lines } = panel.odds(caller).card;
    return { lines: [bold(title), ...firstSections(lines)], possible: true };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A `Question` leaves the action possible: the user can answer it after pressing **Go**.
    return { lines: [error.message], possible: error instanceof Question };
  }
}

function whoActs<R extends Ruleset>(caller: Caller<R>): Character<R>[] {
  const awaited = awaitedOf(caller);
  const [first] = namesActor(caller) ? [] : awaited;
  if (first) return actors(actingFor(caller, groupWith(awaited, first)));
  if (namesActor(caller) || namedOrCurrentCharacter(caller)) return actors(caller);
  const own = playable(caller).find(({ owner }) => owner === caller.userId);
  if (own) return [own];
  return caller.isGm && caller.view.known.length > 0 ? [] : actors(caller);
}

function pickedTargets({ caller: { view }, picked }: PanelState): Known[] {
  const target = view.known.find(({ id }) => id === picked.at);
  if (!target) return [];
  const group = picked.group ? groupWith(view.fight?.members ?? view.known, target) : [];
  const standing = group.filter(({ health }) => health !== 'down');
  return standing.length > 0 ? standing : [target];
}

/** Foes are listed before allies, and characters who are down come last. */
function targetChoices(state: PanelState, offersGroups: boolean): Button[] {
  const { caller, acting, picked } = state;
  const aimAt = (label: string, at?: number, group?: true): Button => choiceOf(label, redraw(state, { at, group }));
  const present = caller.view.fight?.members ?? inPlayFirst(caller.view, caller.view.known);
  const others = present.filter(({ id }) => !acting.some((who) => who.id === id));
  const foesFirst = putFirst(others, (one) => acting.every((who) => isNpc(who) !== isNpc(one)));
  const targets = putFirst(foesFirst, ({ health }) => health !== 'down');
  const leadsGroup = (one: Known): boolean => groupWith(targets, one).length > 1 && groupWith(targets, one)[0] === one;
  return [
    ...targets.map(({ id, name, health }) => aimAt(health === 'unhurt' ? name : `${name} (${health})`, id)),
    ...(offersGroups ? targets.filter(leadsGroup) : []).map(({ id, name }) =>
      aimAt(`Every ${groupOf(name)}`, id, true),
    ),
    ...(picked.weapon ? [] : [aimAt('Yourself', acting[0]?.id)]),
    ...(picked.weapon || picked.at === undefined ? [] : [aimAt('No target')]),
  ];
}

function mainLists<R extends Ruleset>(panel: Panel<R>, state: PanelState<R>, { sheet }: Character<R>): Button[] {
  const { power, weapon, skill } = state.picked;
  const pick = (name: string, changes: Partial<Picked>): Button =>
    choiceOf(
      name,
      redraw(state, { power: undefined, weapon: undefined, skill: undefined, group: undefined, ...changes }),
    );
  const weapons = panel.weapons(sheet);
  const abilities = [
    ...state.caller.view.system.mechanics.known(sheet).map(({ name }) => pick(name, { power: name })),
    ...weapons.map(({ name }) => pick(name, { weapon: name })),
  ];
  // If a skill and a weapon share a name, only the weapon is offered. Picking the skill would do no damage.
  const skills = panel.skills(sheet).flatMap(({ name }) => (named(weapons, name) ? [] : pick(name, { skill: name })));
  const offersGroups = power !== undefined || weapons.some(({ name, several }) => name === weapon && several);
  const targetNames = listOfNames(pickedTargets(state));
  return [
    ...list(state, 'abilities', power ?? weapon ?? 'Power or weapon', abilities),
    ...list(state, 'skills', skill ? `Skill: ${skill}` : 'Skill', skills),
    ...list(state, 'targets', targetNames ? `On ${targetNames}` : 'Target', targetChoices(state, offersGroups)),
  ];
}

function callFor(
  { interaction }: Pick<Panel<Ruleset>, 'interaction'>,
  { power, weapon, skill }: Picked,
  target: string | undefined,
): { call?: Call; isCheck?: boolean } {
  if (power) return { call: callTo(COMMANDS.activate, { power, target }) };
  if (weapon) return { call: callTo(COMMANDS.attack, { weapon, target }) };
  if (!skill) return {};
  const attack = target === undefined ? undefined : interaction?.(skill, target);
  return attack ? { call: attack } : { call: callTo(COMMANDS.check, { skill, target }), isCheck: true };
}

/** In a fight, a check gets an extra button, which rolls it without spending the turn. */
function goButtons({ caller, acting }: PanelState, call: Call, isCheck = false): Button[] {
  const { fight } = caller.view;
  const ids = acting.map(({ id }) => id);
  const later = !caller.isGm && isInFight(fight, ids[0]) && outOfTurn(caller, ids) !== undefined;
  const isTurnOptional = isCheck && fight !== undefined;
  const asTurn = isTurnOptional ? withOptions<TakenBy<typeof COMMANDS.check>>(call, { turn: true }) : call;
  const when = later ? { later } : { turn: fight?.turn };
  return [
    { label: later ? 'On my turn' : 'Go', style: 'primary', call: { ...asTurn, ...when } },
    ...(isTurnOptional && call.targetId === undefined ? [{ label: 'Roll without my turn', call }] : []),
  ];
}

function needsTarget<R extends Ruleset>(panel: Panel<R>, state: PanelState<R>, { sheet }: Character<R>): boolean {
  const { view } = state.caller;
  const { power, weapon, skill } = state.picked;
  if (weapon !== undefined || (skill !== undefined && panel.needsPatient(skill))) return true;
  return view.system.mechanics.known(sheet).some((one) => one.name === power && powerWording(view).needsTarget(one));
}

/** Shows the odds and the roll buttons. If the action cannot be rolled yet, the lines give the reason. */
function preview<R extends Ruleset>(
  panel: Panel<R>,
  state: PanelState<R>,
  who: Character<R>,
): { lines: string[]; buttons?: Button[] } {
  const targets = pickedTargets(state);
  const { call, isCheck } = callFor(panel, state.picked, targets[0]?.name);
  if (!call) return { lines: ['Pick what to do.'] };
  if (targets.length === 0 && needsTarget(panel, state, who)) return { lines: ['Pick a target.'] };
  const onFirst = { ...call, characterId: who.id, targetId: targets[0]?.id };
  const { lines, possible } = weigh(panel, { ...state.caller, call: onFirst });
  if (!possible) return { lines };
  const characterIds = state.picked.power ? undefined : idsIfSeveral(state.acting);
  return {
    lines: targets.length > 1 ? ['Further targets change the roll. Pick one to see its odds.'] : lines,
    buttons: goButtons(state, { ...onFirst, characterIds, targetIds: idsIfSeveral(targets) }, isCheck),
  };
}

function titleOf(state: PanelState): string {
  const { power, weapon, skill } = state.picked;
  const what = power ?? weapon ?? skill;
  const targetNames = listOfNames(pickedTargets(state));
  return `${listOfNames(state.acting)}${what ? `: ${what}` : ''}${targetNames && ` on ${targetNames}`}`;
}

export function actCommand<R extends Ruleset>(panel: Panel<R>): GameCommand<R> {
  return gameCommand<typeof options, R>({
    ...COMMANDS.act,
    description: 'Do anything from menus: a power, an attack, a skill, a reaction, upkeep or rest',
    examples: ['/act'],
    audience: 'user',
    options,
    run(context, picked) {
      const acting = whoActs(context);
      const [who] = acting;
      const ids = acting.map(({ id }) => id);
      const caller = { ...context, view: who ? asSeenBy(context.view, ids) : context.view };
      const state = { caller, acting, picked };

      const { lines: awaited, buttons: pending } = pendingChoices(context);
      const asButtons = pending.filter(({ place }) => place !== 'more').slice(0, PENDING_BUTTONS);
      const others = [
        ...otherChoices(caller, acting, panel.turns),
        ...pending.filter((one) => !asButtons.includes(one)),
      ];
      const lastRows = [...asButtons, ...list(state, 'others', 'Something else', others)];
      if (!who) {
        const lines = sections(awaited, ['Pick what to do, or whom to act as.']);
        return { card: { title: 'Running the game', tone: 'info', lines }, buttons: lastRows, listsDecisions: true };
      }

      const { lines: odds, buttons = [] } = preview(panel, state, who);
      const endsRound = caller.isGm && caller.view.fight?.playedOut;
      const notYet = !endsRound && outOfTurn(caller, ids);
      const condition = acting.length > 1 ? [] : stateLines(caller.view, who.sheet);
      const lines = sections(awaited, notYet ? [notYet] : [], odds, condition);
      return {
        card: { title: titleOf(state), tone: 'info', lines },
        buttons: [...buttons, ...mainLists(panel, state, who), ...lastRows],
        listsDecisions: true,
      };
    },
  });
}
