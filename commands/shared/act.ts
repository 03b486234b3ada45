// A private panel for acting without typing. It holds no state: each choice is a call that draws it again.

import { z } from 'zod';
import type { Named } from '../../src/rules/names.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import type { Options, Ruleset } from '../../src/rules/state.ts';
import { isNpc } from '../../src/rules/state.ts';
import type { Caller } from '../../src/table/action.ts';
import { actor, actors, playable } from '../../src/table/characters.ts';
import type { Call } from '../../src/table/input/call.ts';
import { omit } from '../../src/table/input/call.ts';
import type { GameCommand } from '../../src/table/input/command.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import type { Button } from '../../src/table/reply/button.ts';
import { Question } from '../../src/table/reply/button.ts';
import type { Content } from '../../src/table/reply/content.ts';
import { bold } from '../../src/table/reply/markup.ts';
import { characters, text, unlisted } from '../common/options.ts';
import { party, sections } from '../common/phrases.ts';
import { standing } from '../common/standing.ts';
import { forActors } from '../common/suggestions.ts';
import { awaitedOf, forAwaited, outOfTurn } from '../common/turns.ts';

/** Discord's limit for a list, less one for the way to the rest. */
const CHOICES = 24;
const ODDS_LINES = 8;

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
  /** The target's id, and where the two long lists start. */
  at: unlisted(z.int().optional()),
  deeds: index,
  targets: index,
};

function menu(
  heading: string,
  choices: readonly [label: string, call: Call][],
  from: number,
  turnTo: (from: number) => Call,
): Button[] {
  const start = from < choices.length ? from : 0;
  const shown = choices.length > CHOICES + 1 ? choices.slice(start, start + CHOICES) : [...choices];
  if (shown.length < choices.length) shown.push(['More…', turnTo(start + CHOICES)]);
  return shown.map(([label, call]) => ({ label, call, menu: heading, reuse: 'always' }));
}

function weigh<R extends Ruleset>(panel: Panel<R>, caller: Caller<R>): { lines: string[]; possible: boolean } {
  try {
    const { title, lines } = panel.odds(caller).card;
    return { lines: [bold(title), ...lines.filter(Boolean).slice(0, ODDS_LINES)], possible: true };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The command itself will ask that question.
    return { lines: [error.message], possible: error instanceof Question };
  }
}

export function actCommand<R extends Ruleset>(panel: Panel<R>): GameCommand<R> {
  return gameCommand<typeof options, R>({
    name: 'act',
    description: 'Pick a power or a weapon and a target from menus, see the odds, and go',
    examples: ['/act'],
    audience: 'user',
    options,
    suggest: forActors,
    run(context, { power, weapon, at, deeds = 0, targets = 0 }) {
      const { view, call } = context;
      const awaited = awaitedOf(context);
      const meant = forAwaited(context, true);
      const unsure = meant.call.characterId === undefined && !call.options.character && awaited.length > 1;
      const group = unsure ? playable(context).filter(({ id }) => id === awaited[0]?.id) : actors(meant);
      const [who = actor(meant)] = group;
      const ids = group.map(({ id }) => id);
      const redraw = (changes: Options, ...cleared: string[]): Call => ({
        ...{ command: 'act', characterId: who.id, characterIds: ids.length > 1 ? ids : undefined, page: 0 },
        options: { ...omit(call.options, 'character', ...cleared), ...changes },
      });

      const foesFirst = (view.fight?.members ?? view.known).toSorted(
        (a, b) => Number(isNpc(a) === isNpc(who)) - Number(isNpc(b) === isNpc(who)),
      );
      const others = foesFirst.filter(({ id }) => !ids.includes(id));
      const target = view.known.find(({ id }) => id === at);
      const deed = power ?? weapon;
      const chosen: Options = {
        ...(power ? { power } : { weapon: weapon ?? '' }),
        ...(target && { target: target.name }),
      };
      const go: Call = {
        command: power ? 'activate' : 'attack',
        options: chosen,
        characterId: who.id,
        targetId: target?.id,
      };
      const { lines = ['Pick what to do.'], possible = false } = !deed
        ? {}
        : power || target
          ? weigh(panel, { ...context, call: go })
          : { lines: ['Pick a target.'] };
      const stamped = {
        ...go,
        characterIds: power || ids.length < 2 ? undefined : ids,
        options: { ...chosen, ...(view.fight && { turn: view.fight.turn }) },
      };

      const whoElse = awaited.filter(({ id }) => !ids.includes(id) || ids.length > 1).slice(0, CHOICES);
      const buttons = [
        ...(possible ? [{ label: 'Go', style: 'primary', call: stamped } as const] : []),
        ...menu(
          deed ?? 'Power or weapon',
          [
            ...view.system.mechanics
              .known(who.sheet)
              .map(({ name }): [string, Call] => [name, redraw({ power: name }, 'weapon')]),
            ...panel.weapons(who.sheet).map(({ name }): [string, Call] => [name, redraw({ weapon: name }, 'power')]),
          ],
          deeds,
          (from) => redraw({ deeds: from }),
        ),
        ...menu(
          target ? `On ${target.name}` : 'Target',
          [
            ...others.map(({ id, name, health }): [string, Call] => [
              health === 'unhurt' ? name : `${name} (${health})`,
              redraw({ at: id }),
            ]),
            ...(target ? [['No target', redraw({}, 'at')] as [string, Call]] : []),
          ],
          targets,
          (from) => redraw({ targets: from }),
        ),
        ...menu(
          'Act as another',
          whoElse.map(({ id, name }): [string, Call] => [
            `As ${name}`,
            { command: 'act', options: {}, characterId: id, page: 0 },
          ]),
          0,
          () => call,
        ),
      ];
      const title = `${party(group.map(({ name }) => name))}${deed ? `: ${deed}` : ''}${target ? ` on ${target.name}` : ''}`;
      const early = outOfTurn(context, ids);
      return {
        card: { title, tone: 'info', lines: sections(early ? [early] : [], lines, standing(view, who.sheet)) },
        buttons,
      };
    },
  });
}
