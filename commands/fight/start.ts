// `/fight start`. A game adds its own options, and says how its first round is set up.

import type { z } from 'zod';
import { byNobodyNamingCast } from '#commands/lib/aims';
import { confirmation } from '#commands/lib/buttons';
import { deathWarnings, spansUntil } from '#commands/lib/dying';
import { choice, dice, inRole, NAMES_LIMIT, text } from '#commands/lib/options';
import { inPlayFirst, plain, several, spans } from '#commands/lib/suggestions';
import { groupedNames } from '#commands/lib/turn-cards';
import { roundCard } from '#commands/time/cards';
import { closingChances } from '#commands/time/questions';
import { heroesAmong, muster } from '#rules/fight/fighters';
import { newMember } from '#rules/fight/rounds';
import type { Fight } from '#rules/order-of-play';
import type { Scene } from '#rules/scene';
import { isNpc, type Options, type Ruleset } from '#rules/state';
import {
  actionCommand,
  type Button,
  type Caller,
  type ChoicesOf,
  type GameCommand,
  type Known,
  Question,
} from '#table';
import { listNames } from '#text/lookup';
import { groupOf } from '#text/name-lists';
import type { Named } from '#text/names';
import { roughSpan } from '#text/span';

export interface FightStyle<R extends Ruleset, Shape extends z.ZodRawShape> {
  /** The game's own options for `/fight start`. */
  options: Shape;
  /** Where the game has sides: the players', and then the NPCs'. */
  sides?: readonly [string, string];
  begin(scene: Scene<R>, fight: Omit<Fight, 'usual' | 'stages'>, choices: ChoicesOf<Shape>): void;
  /** The game's own options for a new round, how it starts one with them, and what the card says of them. */
  round?: {
    options: z.ZodRawShape;
    begin(scene: Scene<R>, last: Fight, choices: Options): void;
    describe(choices: Options): string[];
  };
  /** The game's own options for `/fight pass` and `/fight position`. */
  passOptions?: { round: z.ZodOptional<z.ZodBoolean> };
  positionOptions?: { range: z.ZodOptional<z.ZodInt> };
}

const FAR_AHEAD_SECONDS = 60;

const startOptions = {
  with: inRole(
    'cast',
    text('The NPCs, with commas. A number brings in fresh copies, as in 4 Thug or 3 guards', NAMES_LIMIT),
  ),
  heroes: inRole('cast', text('Only these players’ characters. The others keep their own clocks', NAMES_LIMIT)),
  clocks: choice('If a player is ahead: move the scene up to them, or set them back at no charge', [
    'catch-up',
    'sync',
  ]),
  dice,
};

export function suggestFighters(option: string): (caller: Caller) => Named[] {
  return (caller) => {
    const outside = (): Known[] =>
      inPlayFirst(caller.view, caller.view.known).filter(
        (one) => (option !== 'with' || isNpc(one)) && !caller.view.fight?.members.some(({ id }) => id === one.id),
      );
    const prepared = caller.view.known.filter((one) => isNpc(one) && !groupOf(one.name));
    const [, count = '3'] = /^(\d+)/.exec(String(caller.call.options[option] ?? '')) ?? [];
    return [
      ...several(option, outside)(caller),
      ...spans(option, ...prepared.map(({ name }) => `${count} ${name}`), '2 guards', '3 guards', '4 guards')(caller),
    ];
  };
}

export function startFight<R extends Ruleset, Shape extends z.ZodRawShape>({
  options,
  sides,
  begin,
  round,
}: FightStyle<R, Shape>): GameCommand<R> {
  return actionCommand<typeof startOptions, R>({
    name: 'fight start',
    description: 'Start a fight, with the whole party or a part of it',
    examples: ['/fight start with:3 guards'],
    gmOnly: true,
    options: { ...startOptions, ...options, ...round?.options },
    suggest: {
      with: suggestFighters('with'),
      heroes: several('heroes', ({ view }) => heroesAmong(view.characters, undefined)),
      surprise: several('surprise', ({ view }) => [...plain('party'), ...view.known]),
    },
    aim: byNobodyNamingCast,
    check(caller, { choices }) {
      const { view, call } = caller;
      const heroes = heroesAmong(view.characters, choices.heroes);
      const furthest = Math.max(view.clock, ...heroes.filter(({ away }) => !away).map(({ sheet }) => sheet.time));
      const closing =
        choices.clocks === 'catch-up' && !call.confirmed
          ? [
              ...deathWarnings(
                caller,
                spansUntil(view, furthest).filter(([who]) => isNpc(who) || heroes.some(({ id }) => id === who.id)),
                false,
              ),
              ...closingChances(caller, furthest),
            ]
          : [];
      if (closing.length > 0)
        throw new Question(closing.join('\n'), [confirmation('Go ahead', caller, { watch: ['clock', 'fight'] })]);
      const ahead =
        view.fight || choices.clocks
          ? []
          : heroes.filter(({ away, sheet }) => !away && sheet.time - view.clock >= FAR_AHEAD_SECONDS);
      if (ahead.length === 0) return;
      const lead = roughSpan(Math.max(...ahead.map(({ sheet }) => sheet.time)) - view.clock);
      const answer = (label: string, clocks: string): Button => ({
        label,
        call: { ...call, options: { ...call.options, clocks } },
        watch: ['clock', 'fight'],
      });
      throw new Question(
        `A fight has one clock, and ${listNames(ahead)} ${ahead.length > 1 ? 'are up to' : 'is'} ${lead} ahead. Let that time pass for everyone (clocks:catch-up), or start now, at no charge (clocks:sync)?`,
        [answer('Catch up', 'catch-up'), answer('Sync', 'sync')],
      );
    },
    resolve(scene, { choices, entry }) {
      const { members: joining, apart } = muster(scene, choices.with, choices.heroes, choices.clocks === 'catch-up');
      const members = joining.map((who) => newMember(scene, who, sides?.[Number(isNpc(who))]));
      begin(scene, { entry, round: 0, stage: 0, members, apart }, choices as ChoicesOf<Shape>);
    },
    tell(view, telling) {
      const members = view.fight?.members ?? [];
      const lines = [false, true].flatMap((npcs) => {
        const side = members.filter((one) => isNpc(one) === npcs);
        return side.length > 0 ? `${npcs ? 'Against' : 'With'} ${groupedNames(side)}.` : [];
      });
      return roundCard(view, telling, 'A fight begins', [...lines, ...(round?.describe(view.choices) ?? [])]);
    },
  });
}
