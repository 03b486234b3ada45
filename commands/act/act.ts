import { z } from 'zod';
import { COMMANDS } from '#commands/lib/declarations';
import { characters, flag, text, unlisted } from '#commands/lib/options';
import { listOfNames } from '#commands/lib/phrases';
import { powerWording } from '#commands/lib/sheets';
import { stateLines } from '#commands/lib/state-lines';
import { inPlayFirst } from '#commands/lib/suggestions';
import { actingFor, asSeenBy, awaitedOf, outOfTurn } from '#commands/lib/turn-checks';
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
  Question,
  sections,
  withOptions,
} from '#table';
import { bold } from '#text/markup';
import { groupOf, groupWith } from '#text/name-lists';
import { type Named, named } from '#text/names';
import { Refusal } from '#text/refusal';
import { choiceOf, menu } from './menus.ts';
import { otherChoices, pendingChoices } from './other-choices.ts';

// A private panel for playing without typing. It holds no state: each choice is a call that draws it again.

const ODDS_LINES = 10;
/** They share a row with **Go** and its twin. The rest are in the last list. */
const PENDING_BUTTONS = 3;

/** What a game offers in the panel. */
export interface Panel<R extends Ruleset> {
  /** With `several`, one attack can go to a whole group. */
  weapons(sheet: R['sheet']): (Named & { several?: boolean })[];
  skills(sheet: R['sheet']): Named[];
  needsPatient(skill: string): boolean;
  /** The call for a skill that becomes an attack once it has a target. */
  interaction?(skill: string, target: string): Call | undefined;
  /** Its own ways to spend a turn. */
  turns?: Button[];
  /** What `/odds` would say of the caller's call. */
  odds(caller: Caller<R>): Content;
}

const index = unlisted(z.int().min(0).max(1000).optional());
const options = {
  character: characters,
  power: unlisted(text('The power')),
  weapon: unlisted(text('The weapon')),
  skill: unlisted(text('The skill')),
  at: unlisted(z.int().optional()),
  group: unlisted(flag('It is aimed at the whole group of the character with the id in at')),
  /** Where the long lists start. */
  abilities: index,
  skills: index,
  targets: index,
  others: index,
};
type Picked = ChoicesOf<typeof options>;
/** The call for the panel again, with these options changed. */
type Redraw = (changes: Partial<Picked>) => Call;

/** Whole sections, so that no heading is left with nothing under it. */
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
    // The command itself will ask that question.
    return { lines: [error.message], possible: error instanceof Question };
  }
}

/** Whom the call names, or else the first who is awaited, with those of their group who are too. A GM may have nobody. */
function whoActs<R extends Ruleset>(caller: Caller<R>): Character<R>[] {
  const awaited = awaitedOf(caller);
  const [first] = namesActor(caller) ? [] : awaited;
  if (first) return actors(actingFor(caller, groupWith(awaited, first)));
  if (namesActor(caller) || namedOrCurrentCharacter(caller)) return actors(caller);
  const own = playable(caller)
    .filter(({ owner }) => owner === caller.userId)
    .slice(0, 1);
  return own.length > 0 || (caller.isGm && caller.view.known.length > 0) ? own : actors(caller);
}

/** Foes come first and the fallen last. */
function targetChoices(
  { view }: Caller,
  acting: readonly Character[],
  { weapon, at }: Picked,
  several: boolean,
  redraw: Redraw,
): Button[] {
  const rank = (one: Known): number =>
    2 * Number(one.health === 'down') + Number(acting.some((who) => isNpc(who) === isNpc(one)));
  const others = (view.fight?.members ?? inPlayFirst(view, view.known))
    .filter(({ id }) => !acting.some((who) => who.id === id))
    .toSorted((a, b) => rank(a) - rank(b));
  const firstOfGroups = several
    ? others.filter((one) => groupWith(others, one).length > 1 && groupWith(others, one)[0] === one)
    : [];
  return [
    ...others.map(({ id, name, health }) =>
      choiceOf(health === 'unhurt' ? name : `${name} (${health})`, redraw({ at: id, group: undefined })),
    ),
    ...firstOfGroups.map(({ id, name }) => choiceOf(`Every ${groupOf(name)}`, redraw({ at: id, group: true }))),
    ...(weapon ? [] : acting.slice(0, 1)).map(({ id }) => choiceOf('Yourself', redraw({ at: id, group: undefined }))),
    ...(at !== undefined && !weapon ? [choiceOf('No target', redraw({ at: undefined, group: undefined }))] : []),
  ];
}

/** The command for what has been picked, on one target. `isCheck` says that it is a plain check. */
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

/** **Go**, or **On my turn**. In a fight, a check can also be rolled without taking the turn. */
function goButtons(caller: Caller, call: Call, ids: readonly number[], isCheck = false): Button[] {
  const { fight } = caller.view;
  const later = Boolean(outOfTurn(caller, ids)) && !caller.isGm && fight?.members.some(({ id }) => id === ids[0]);
  const isTurnOptional = isCheck && fight !== undefined;
  const options = isTurnOptional
    ? { ...call.options, ...callTo(COMMANDS.check, { turn: true }).options }
    : call.options;
  const when = later ? { later } : { turn: fight?.turn };
  return [
    { label: later ? 'On my turn' : 'Go', style: 'primary', call: { ...call, options, ...when } },
    ...(isTurnOptional && call.targetId === undefined ? [{ label: 'Roll without my turn', call }] : []),
  ];
}

export function actCommand<R extends Ruleset>(panel: Panel<R>): GameCommand<R> {
  return gameCommand<typeof options, R>({
    ...COMMANDS.act,
    description: 'Do anything from menus: a power, an attack, a skill, a reaction, upkeep or rest',
    examples: ['/act'],
    audience: 'user',
    options,
    run(context, picked) {
      const { call } = context;
      const { power, weapon, skill } = picked;
      const acting = whoActs(context);
      const [who] = acting;
      const ids = acting.map(({ id }) => id);
      const characterIds = ids.length > 1 ? ids : undefined;
      const view = who ? asSeenBy(context.view, ids) : context.view;
      const caller = { ...context, view };
      const redraw: Redraw = (changes) => {
        const same = { command: call.command, options: call.options, characterId: who?.id, characterIds, page: 0 };
        return withOptions<Picked>(same, { character: undefined, ...changes });
      };
      const list = (
        heading: string,
        choices: Button[],
        start: 'abilities' | 'skills' | 'targets' | 'others',
      ): Button[] => menu(heading, choices, picked[start] ?? 0, (from) => redraw({ [start]: from }));
      const pending = pendingChoices(context);
      const pressing = pending.filter(({ place }) => place !== 'more').slice(0, PENDING_BUTTONS);
      const urgent = pressing.filter(({ place }) => place === 'first');
      const stillOpen = urgent.length > 0 ? [`Still open: ${urgent.map(({ label }) => label).join(', ')}.`] : [];
      const rest = [
        ...pressing,
        ...list(
          'Something else',
          [...otherChoices(caller, acting, panel.turns), ...pending.filter((one) => !pressing.includes(one))],
          'others',
        ),
      ];
      if (!who)
        return {
          card: {
            title: 'Running the game',
            tone: 'info',
            lines: ['Pick what to do, or whom to act as.', ...stillOpen],
          },
          buttons: rest,
        };

      const [powers, weapons] = [view.system.mechanics.known(who.sheet), panel.weapons(who.sheet)];
      const target = view.known.find(({ id }) => id === picked.at);
      const group =
        target && picked.group
          ? groupWith(view.fight?.members ?? view.known, target).filter(({ health }) => health !== 'down')
          : [];
      const aimed = group.length > 0 ? group : target ? [target] : [];
      const { call: forPicks, isCheck } = callFor(panel, picked, aimed[0]?.name);
      const chosen = forPicks && { ...forPicks, characterId: who.id, targetId: aimed[0]?.id };
      const needsTarget =
        weapon !== undefined ||
        (skill !== undefined && panel.needsPatient(skill)) ||
        powers.some((one) => one.name === power && powerWording(view).needsTarget(one));
      const { lines, possible } =
        chosen && (target || !needsTarget)
          ? weigh(panel, { ...caller, call: chosen })
          : { lines: [chosen ? 'Pick a target.' : 'Pick what to do.'], possible: false };
      // `/odds` weighs one target, and each further one changes the roll.
      const odds =
        possible && aimed.length > 1 ? ['Further targets change the roll. Pick one to see its odds.'] : lines;
      const whole = chosen && {
        ...chosen,
        characterIds: power ? undefined : characterIds,
        targetIds: aimed.length > 1 ? aimed.map(({ id }) => id) : undefined,
      };

      const pick = (kind: 'power' | 'weapon' | 'skill', { name }: Named): Button =>
        choiceOf(
          name,
          redraw({ power: undefined, weapon: undefined, skill: undefined, group: undefined, [kind]: name }),
        );
      const several = power !== undefined || weapons.some((one) => one.name === weapon && one.several);
      const [what, on, early] = [
        power ?? weapon ?? skill,
        listOfNames(aimed.map(({ name }) => name)),
        outOfTurn(caller, ids),
      ];
      return {
        card: {
          title: `${listOfNames(acting.map(({ name }) => name))}${what ? `: ${what}` : ''}${on && ` on ${on}`}`,
          tone: 'info',
          lines: sections(early ? [early] : [], odds, acting.length > 1 ? [] : stateLines(view, who.sheet), stillOpen),
        },
        buttons: [
          ...(possible && whole ? goButtons(caller, whole, ids, isCheck) : []),
          ...list(
            power ?? weapon ?? 'Power or weapon',
            [...powers.map((one) => pick('power', one)), ...weapons.map((one) => pick('weapon', one))],
            'abilities',
          ),
          ...list(
            skill ? `Skill: ${skill}` : 'Skill',
            // A weapon's namesake would roll a check that does no damage.
            panel
              .skills(who.sheet)
              .filter(({ name }) => !named(weapons, name))
              .map((one) => pick('skill', one)),
            'skills',
          ),
          ...list(on ? `On ${on}` : 'Target', targetChoices(caller, acting, picked, several, redraw), 'targets'),
          ...rest,
        ],
      };
    },
  });
}
