// A private panel for acting without typing. It holds no state: each choice is a call that draws it again.

import { z } from 'zod';
import type { Character, Options, Ruleset } from '../../src/rules/state.ts';
import { isNpc } from '../../src/rules/state.ts';
import {
  actor,
  actors,
  type Button,
  type Call,
  type Caller,
  type ChoicesOf,
  type Content,
  type GameCommand,
  gameCommand,
  type Known,
  omit,
  Question,
} from '../../src/table/index.ts';
import { bold } from '../../src/text/markup.ts';
import { groupOf } from '../../src/text/name-lists.ts';
import type { Named } from '../../src/text/names.ts';
import { Refusal } from '../../src/text/refusal.ts';
import { characters, flag, text, unlisted } from '../lib/options.ts';
import { listOfNames, sections } from '../lib/phrases.ts';
import { powerWording } from '../lib/sheets.ts';
import { stateLines } from '../lib/state-lines.ts';
import { actingFor, awaitedOf, outOfTurn } from '../lib/turn-checks.ts';

/** Discord's limit for a list, less one for the way to the rest. */
const CHOICES = 24;
const ODDS_LINES = 10;

export interface Panel<R extends Ruleset> {
  weapons(sheet: R['sheet']): Named[];
  /** What `/odds` would say of the caller's call. */
  odds(caller: Caller<R>): Content;
}

const index = unlisted(z.int().min(0).max(1000).optional());
const options = {
  character: characters,
  power: unlisted(text('The power')),
  weapon: unlisted(text('The weapon')),
  at: unlisted(z.int().optional()),
  group: unlisted(flag('It is aimed at the whole group of the character with the id in at')),
  /** Where the two long lists start. */
  abilities: index,
  targets: index,
};
type Picked = ChoicesOf<typeof options>;
type Item = [label: string, call: Call];
/** The panel again, with these options changed and those cleared. */
type Redraw = (changes: Options, ...cleared: string[]) => Call;

function menu(heading: string, choices: readonly Item[], from: number, turnTo: (from: number) => Call): Button[] {
  const start = from < choices.length ? from : 0;
  const shown = choices.length > CHOICES + 1 ? choices.slice(start, start + CHOICES) : [...choices];
  if (shown.length < choices.length) shown.push(['More…', turnTo(start + CHOICES)]);
  return shown.map(([label, call]) => ({ label, call, menu: heading, reuse: 'always' }));
}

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

function groupWith<One extends Named>(all: readonly One[], one: One): One[] {
  const group = groupOf(one.name);
  return group ? all.filter(({ name }) => groupOf(name) === group) : [one];
}

/** Whom the call names, or else the first who is awaited, with those of their group who are too. */
function whoActs<R extends Ruleset>(caller: Caller<R>): Character<R>[] {
  const awaited = awaitedOf(caller);
  const { characterId, options } = caller.call;
  const [first] = characterId === undefined && options.character === undefined ? awaited : [];
  return actors(first ? actingFor(caller, groupWith(awaited, first)) : caller);
}

/** Foes come first and the fallen last. Only a power can go to a whole group, to its user or to nobody. */
function targetItems(
  { view }: Caller,
  acting: readonly Character[],
  { power, weapon, at }: Picked,
  redraw: Redraw,
): Item[] {
  const rank = (one: Known): number =>
    2 * Number(one.health === 'down') + Number(acting.some((who) => isNpc(who) === isNpc(one)));
  const others = (view.fight?.members ?? view.known)
    .filter(({ id }) => !acting.some((who) => who.id === id))
    .toSorted((a, b) => rank(a) - rank(b));
  const firstOfGroups = others.filter((one) => groupWith(others, one).length > 1 && groupWith(others, one)[0] === one);
  return [
    ...others.map(
      ({ id, name, health }): Item => [health === 'unhurt' ? name : `${name} (${health})`, redraw({ at: id }, 'group')],
    ),
    ...(power ? firstOfGroups : []).map(
      ({ id, name }): Item => [`Every ${groupOf(name)}`, redraw({ at: id, group: true })],
    ),
    ...(power ? acting.slice(0, 1) : []).map(({ id }): Item => ['Yourself', redraw({ at: id }, 'group')]),
    ...(at !== undefined && !weapon ? [['No target', redraw({}, 'at', 'group')] as Item] : []),
  ];
}

export function actCommand<R extends Ruleset>(panel: Panel<R>): GameCommand<R> {
  return gameCommand<typeof options, R>({
    name: 'act',
    description: 'Pick a power or a weapon and a target from menus, see the odds, and go',
    examples: ['/act'],
    audience: 'user',
    options,
    run(context, picked) {
      const { view, call, isGm } = context;
      const { power, weapon, abilities = 0, targets = 0 } = picked;
      const acting = whoActs(context);
      const [who = actor(context)] = acting;
      const ids = acting.map(({ id }) => id);
      const characterIds = ids.length > 1 ? ids : undefined;
      const redraw: Redraw = (changes, ...cleared) => ({
        command: 'act',
        options: { ...omit(call.options, 'character', ...cleared), ...changes },
        characterId: who.id,
        characterIds,
        page: 0,
      });

      const target = view.known.find(({ id }) => id === picked.at);
      const aimed =
        target && picked.group ? groupWith(view.fight?.members ?? view.known, target) : target ? [target] : [];
      const on = listOfNames(aimed.map(({ name }) => name));
      const ability = power ?? weapon;
      const chosen: Call = {
        command: power ? 'activate' : 'attack',
        options: { ...(power ? { power } : { weapon: weapon ?? '' }), ...(target && { target: target.name }) },
        characterId: who.id,
        targetId: target?.id,
      };
      const known = view.system.mechanics.known(who.sheet);
      const wasted = known.some((one) => one.name === power && powerWording(view).needsTarget(one));
      const { lines, possible } =
        ability && (target || (power && !wasted))
          ? weigh(panel, { ...context, call: chosen })
          : { lines: [ability ? 'Pick a target.' : 'Pick what to do.'], possible: false };
      // `/odds` weighs one target, and each further one changes the roll.
      const odds =
        possible && aimed.length > 1 ? ['Each further target makes it harder. Pick one to see its odds.'] : lines;
      const early = outOfTurn(context, ids);
      const later = Boolean(early) && !isGm && view.fight?.members.some(({ id }) => id === who.id);
      const go: Button = {
        label: later ? 'On my turn' : 'Go',
        style: 'primary',
        call: {
          ...chosen,
          ...(later ? { later } : { turn: view.fight?.turn }),
          characterIds: power ? undefined : characterIds,
          targetIds: aimed.length > 1 ? aimed.map(({ id }) => id) : undefined,
        },
      };

      const abilityItems = [
        ...known.map(({ name }): Item => [name, redraw({ power: name }, 'weapon')]),
        ...panel.weapons(who.sheet).map(({ name }): Item => [name, redraw({ weapon: name }, 'power', 'group')]),
      ];
      const actorItems = awaitedOf(context)
        .filter(({ id }) => !ids.includes(id) || ids.length > 1)
        .slice(0, CHOICES)
        .map(({ id, name }): Item => [`As ${name}`, { command: 'act', options: {}, characterId: id, page: 0 }]);
      const buttons = [
        ...(possible ? [go] : []),
        ...menu(ability ?? 'Power or weapon', abilityItems, abilities, (from) => redraw({ abilities: from })),
        ...menu(on ? `On ${on}` : 'Target', targetItems(context, acting, picked, redraw), targets, (from) =>
          redraw({ targets: from }),
        ),
        ...menu('Act as another', actorItems, 0, () => call),
      ];
      const title = `${listOfNames(acting.map(({ name }) => name))}${ability ? `: ${ability}` : ''}${on && ` on ${on}`}`;
      return {
        card: { title, tone: 'info', lines: sections(early ? [early] : [], odds, stateLines(view, who.sheet)) },
        buttons,
      };
    },
  });
}
