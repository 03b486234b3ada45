// `/fight start`. A game adds its own options, and says how its first round is set up.

import type { z } from 'zod';
import { byNobodyNamingCast } from '#commands/lib/aims';
import { confirmation } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { deathWarnings, spansUntil } from '#commands/lib/dying';
import { choice, dice, inRole, NAMES_LIMIT, text } from '#commands/lib/options';
import { inPlayFirst, several, spans } from '#commands/lib/suggestions';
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
  type Suggester,
  withOptions,
} from '#table';
import { listNames } from '#text/lookup';
import { groupOf } from '#text/name-lists';
import { roughSpan } from '#text/span';
import type { RangeOption } from './position.ts';

/** For a game in which a character has several turns in a round, and can pass them all. */
export type RoundOption = { round: z.ZodOptional<z.ZodBoolean> };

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
  passOptions?: RoundOption;
  positionOptions?: RangeOption;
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

/** Offers those who `mayJoin` and are not in the fight, and then copies of the prepared NPCs. */
export function suggestFighters(mayJoin: (one: Known) => boolean): Suggester<Caller> {
  return (caller, typed) => {
    const { known, fight } = caller.view;
    const outside = inPlayFirst(caller.view, known).filter(
      (one) => mayJoin(one) && !fight?.members.some(({ id }) => id === one.id),
    );
    const prepared = known.filter((one) => isNpc(one) && !groupOf(one.name));
    const [, count = '3'] = /^(\d+)/.exec(typed) ?? [];
    const copies = spans(...prepared.map(({ name }) => `${count} ${name}`), '2 guards', '3 guards', '4 guards');
    return [...several(() => outside)(caller, typed), ...copies(caller, typed)];
  };
}

export function startFight<R extends Ruleset, Shape extends z.ZodRawShape>({
  options,
  sides,
  begin,
  round,
}: FightStyle<R, Shape>): GameCommand<R> {
  return actionCommand<typeof startOptions, R>({
    ...COMMANDS.fightStart,
    description: 'Start a fight, with the whole party or a part of it',
    examples: ['/fight start with:3 guards'],
    gmOnly: true,
    options: { ...startOptions, ...options, ...round?.options },
    suggest: {
      with: suggestFighters(isNpc),
      heroes: several(({ view }) => heroesAmong(view.characters, undefined)),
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
      const answer = (label: string, clocks: 'catch-up' | 'sync'): Button => ({
        label,
        call: withOptions<typeof choices>(call, { clocks }),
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
