// `/fight start`. A game adds its own options, and says how its first round is set up.

import type { z } from 'zod';
import { byNobodyNamingCast } from '#commands/lib/aims';
import { confirmation } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { deathWarnings, type Span, spansUntil } from '#commands/lib/dying';
import { choice, dice, inRole, NAMES_LIMIT, text } from '#commands/lib/options';
import { stateLines } from '#commands/lib/state-lines';
import { newFighters, several } from '#commands/lib/suggestions';
import { groupedNames } from '#commands/lib/turn-cards';
import { roundCard } from '#commands/time/cards';
import { heroesAmong, muster } from '#rules/fight/fighters';
import { newMember } from '#rules/fight/rounds';
import type { Fight } from '#rules/order-of-play';
import type { Scene } from '#rules/scene';
import { type Character, isNpc, type Options, type Ruleset } from '#rules/state';
import { presentCharacters } from '#rules/time';
import {
  actionCommand,
  type Button,
  type Caller,
  type ChoicesOf,
  type GameCommand,
  Question,
  type View,
  withOptions,
} from '#table';
import { listNames, roughSpan } from '#text';
import { type Sides, usualSide } from './members.ts';
import type { RangeOption } from './position.ts';

/** If a game gives a character several turns in a round, its /fight pass has a `round:` option that skips them all. */
export type RoundOption = { round: z.ZodOptional<z.ZodBoolean> };

export interface FightStyle<R extends Ruleset, Shape extends z.ZodRawShape> {
  options: Shape;
  sides?: Sides;
  begin(scene: Scene<R>, fight: Omit<Fight, 'usual' | 'stages'>, choices: ChoicesOf<Shape>): void;
  /** Options that the game accepts at the start of each round. */
  round?: { options: z.ZodRawShape; begin(scene: Scene<R>, last: Fight, choices: Options): void };
  passOptions?: RoundOption;
  positionOptions?: RangeOption;
}

const FAR_AHEAD_SECONDS = 60;
const DAY_SECONDS = 86_400;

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

/** The time that each hero and NPC needs to come level with the hero who is furthest ahead. */
function spansToCatchUp(view: View, heroes: readonly Character[]): Span[] {
  const furthest = Math.max(view.clock, ...presentCharacters(heroes).map(({ sheet }) => sheet.time));
  return spansUntil(view, furthest).filter(([who]) => isNpc(who) || heroes.some(({ id }) => id === who.id));
}

/** A dying character may die while the clocks catch up, so the GM is asked first. */
function askBeforeCatchingUp(caller: Caller, heroes: readonly Character[]): void {
  const warnings = deathWarnings(caller, spansToCatchUp(caller.view, heroes), false);
  if (warnings.length > 0)
    throw new Question(warnings.join('\n'), [confirmation('Go ahead', caller, { watch: ['clock', 'fight'] })]);
}

/** Whether anything would happen to a character in this much time. A day is long enough to tell. */
function wouldChange(view: View, [{ sheet }, rounds]: Span): boolean {
  const { advance, roundSeconds } = view.system.mechanics;
  if (rounds <= 0) return false;
  const inputs = { dice: { roll: () => 1 }, settings: view.settings };
  const { sheet: later, events } = advance(sheet, Math.min(rounds, DAY_SECONDS / roundSeconds), inputs);
  return events.length > 0 || stateLines(view, later).join() !== stateLines(view, sheet).join();
}

function askAboutClocks({ view, call }: Caller, heroes: readonly Character[]): void {
  const ahead = presentCharacters(heroes).filter(({ sheet }) => sheet.time - view.clock >= FAR_AHEAD_SECONDS);
  if (ahead.length === 0) return;
  const affected = spansToCatchUp(view, heroes).filter((span) => wouldChange(view, span));
  if (affected.length === 0) return;
  const lead = roughSpan(Math.max(...ahead.map(({ sheet }) => sheet.time)) - view.clock);
  const answer = (label: string, clocks: 'catch-up' | 'sync'): Button => ({
    label,
    call: withOptions<ChoicesOf<typeof startOptions>>(call, { clocks }),
    watch: ['clock', 'fight'],
  });
  throw new Question(
    `${listNames(ahead)} ${ahead.length > 1 ? 'have played up to' : 'has played'} ${lead} more than the rest. Does that time pass for ${listNames(affected.map(([who]) => who))} too before the fight, with any upkeep and recovery?`,
    [answer('Catch up (the time passes)', 'catch-up'), answer('Sync (start as they are)', 'sync')],
  );
}

export function startFight<R extends Ruleset, Shape extends z.ZodRawShape>(
  style: FightStyle<R, Shape>,
): GameCommand<R> {
  const { options, sides, begin, round } = style;
  return actionCommand<typeof startOptions, R>({
    ...COMMANDS.fightStart,
    description: 'Start a fight, with the whole party or a part of it',
    examples: ['/fight start with:3 guards'],
    gmOnly: true,
    options: { ...startOptions, ...options, ...round?.options },
    suggest: {
      with: newFighters(isNpc),
      heroes: several(({ view }) => heroesAmong(view.characters, undefined)),
    },
    aim: byNobodyNamingCast,
    check(caller, { choices }) {
      const heroes = heroesAmong(caller.view.characters, choices.heroes);
      if (choices.clocks === 'catch-up' && !caller.call.confirmed) askBeforeCatchingUp(caller, heroes);
      if (!choices.clocks && !caller.view.fight) askAboutClocks(caller, heroes);
    },
    resolve(scene, { choices, entry }) {
      const { members: joining, apart } = muster(scene, choices.with, choices.heroes, choices.clocks === 'catch-up');
      const members = joining.map((who) => newMember(scene, who, usualSide(sides, who)));
      begin(scene, { entry, round: 0, stage: 0, members, apart }, choices as ChoicesOf<Shape>);
    },
    tell(view, telling) {
      const members = view.fight?.members ?? [];
      const heroes = groupedNames(members.filter((one) => !isNpc(one)));
      const foes = groupedNames(members.filter(isNpc));
      const lines = [heroes && `With ${heroes}.`, foes && `Against ${foes}.`].filter(Boolean);
      return roundCard(view, telling, 'A fight begins', lines);
    },
  });
}
