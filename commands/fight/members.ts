// The GM's commands that start a fight, and that say who is in it and where they stand.

import type { z } from 'zod';
import { byNobodyNamingCast } from '#commands/lib/aims';
import { undoButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { choice, dice, nameList } from '#commands/lib/options';
import { inPlayFirst, type Suggester, several, spans } from '#commands/lib/suggestions';
import { describePosition, groupedNames } from '#commands/lib/turn-cards';
import { movedCard, roundCard } from '#commands/time/cards';
import { askAboutClocks, askBeforeCatchingUp } from '#commands/time/questions';
import { differs } from '#rules/differs';
import { enlist, fightersIn, heroesAmong, membersNamed, muster } from '#rules/fight/fighters';
import { join, newMember } from '#rules/fight/rounds';
import { leave, memberOf, requireFight } from '#rules/fight/turns';
import { type Fight, isInFight } from '#rules/order-of-play';
import type { Scene } from '#rules/scene';
import { type Character, COVERS, isNpc, type Options, type Ruleset } from '#rules/state';
import { actionCommand, type ChoicesOf, type GameCommand, type Known } from '#table';
import { bold, groupOf, Refusal } from '#text';

/** If a game gives a character several turns in a round, its /fight pass has a `round:` option that skips them all. */
export type RoundOption = { round: z.ZodOptional<z.ZodBoolean> };

/** A game adds this option if distance affects its attacks. */
type RangeOption = { range: z.ZodOptional<z.ZodInt> };
type Sides = readonly [players: string, npcs: string];

/** A game adds its own options to the fight's commands, and says how a round is set up. */
export interface FightStyle<R extends Ruleset, Shape extends z.ZodRawShape> {
  options: Shape;
  sides?: Sides;
  begin(scene: Scene<R>, fight: Omit<Fight, 'usual' | 'stages'>, choices: ChoicesOf<Shape>): void;
  /** Options that the game accepts at the start of each round. */
  round?: { options: z.ZodRawShape; begin(scene: Scene<R>, last: Fight, choices: Options): void };
  passOptions?: RoundOption;
  positionOptions?: RangeOption;
}

const inFight = several(({ view }) => view.fight?.members ?? []);
const fighters = nameList('cast', 'Who: names with commas, or a group', inFight).unwrap();
const playersCharacters = several(({ view }) => heroesAmong(view.characters, undefined));

function newFighters(mayJoin: (one: Known) => boolean): Suggester {
  return (caller, typed) => {
    const { known, fight } = caller.view;
    const outside = inPlayFirst(caller.view, known).filter((one) => mayJoin(one) && !isInFight(fight, one.id));
    const prepared = known.filter((one) => isNpc(one) && !groupOf(one.name));
    const [count = '3'] = /^\d+/.exec(typed) ?? [];
    const copies = spans(...prepared.map(({ name }) => `${count} ${name}`), '2 guards', '3 guards', '4 guards');
    return [...several(() => outside)(caller, typed), ...copies(caller, typed)];
  };
}

function usualSide(sides: Sides | undefined, who: Character): string | undefined {
  return isNpc(who) ? sides?.[1] : sides?.[0];
}

const CLOCKS = ['catch-up', 'sync'] as const;
const startOptions = {
  with: nameList('cast', 'The NPCs, with commas. A number brings in fresh copies, as in 4 Thug or 3 guards'),
  heroes: nameList('cast', 'Only these players’ characters. The others keep their own clocks', playersCharacters),
  clocks: choice('If a player is ahead: move the scene up to them, or set them back at no charge', CLOCKS),
  dice,
};

export function startFight<R extends Ruleset, Own extends z.ZodRawShape>(style: FightStyle<R, Own>): GameCommand<R> {
  const { options, sides, begin, round } = style;
  return actionCommand<typeof startOptions, R>({
    ...COMMANDS.fightStart,
    description: 'Start a fight, with the whole party or a part of it',
    examples: ['/fight start with:3 guards'],
    gmOnly: true,
    options: { ...startOptions, ...options, ...round?.options },
    suggest: { with: newFighters(isNpc) },
    aim: byNobodyNamingCast,
    check(caller, { choices }) {
      const heroes = heroesAmong(caller.view.characters, choices.heroes);
      if (choices.clocks === 'catch-up' && !caller.call.confirmed) askBeforeCatchingUp(caller, heroes);
      if (!choices.clocks && !caller.view.fight) askAboutClocks(caller, heroes);
    },
    resolve(scene, { choices, entry }) {
      const { members: joining, apart } = muster(scene, choices.with, choices.heroes, choices.clocks === 'catch-up');
      const members = joining.map((who) => newMember(scene, who, usualSide(sides, who)));
      begin(scene, { entry, round: 0, stage: 0, members, apart }, choices as ChoicesOf<Own>);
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

export function addCommand<R extends Ruleset>(sides: Sides | undefined): GameCommand<R> {
  const character = nameList('cast', 'Who: names, a group, or 2 guards').unwrap();
  const side = choice('Their side (default: heroes for a player’s, villains for an NPC)', sides ?? []);
  const options = { character, dice, side };
  return actionCommand<typeof options, R>({
    ...COMMANDS.fightAdd,
    description: 'Bring characters into the fight',
    examples: ['/fight add character:2 guards'],
    gmOnly: true,
    options: sides ? options : ({ character, dice } as typeof options),
    suggest: { character: newFighters(() => true) },
    aim: byNobodyNamingCast,
    resolve(scene, { choices }) {
      requireFight(scene);
      const ids = fightersIn(scene, choices.character).filter((id) => !memberOf(scene, id));
      if (ids.length === 0) throw new Refusal('They are in the fight already. /status shows who is.');
      for (const who of ids.map((id) => enlist(scene, id, true)))
        join(scene, who, choices.side ?? usualSide(sides, who));
    },
    tell: (view, telling) => movedCard(view, telling, 'join'),
  });
}

export const removeCommand = actionCommand({
  ...COMMANDS.fightRemove,
  description: 'Take characters out of the fight',
  examples: ['/fight remove character:Guard'],
  gmOnly: true,
  options: { character: fighters },
  aim: byNobodyNamingCast,
  resolve(scene, { choices }) {
    for (const { id } of membersNamed(scene, requireFight(scene), choices.character)) leave(scene, id);
  },
  tell: (view, telling) => movedCard(view, telling, 'leave'),
});

export function positionCommand<R extends Ruleset>(own: RangeOption | undefined): GameCommand<R> {
  const covers = ['none', ...COVERS] as const;
  const options = { character: fighters, cover: choice('Their cover against shots and ranged powers', covers) };
  return actionCommand<typeof options & RangeOption, R>({
    name: 'fight position',
    description: 'Set cover or range once, for every attack and power until the fight ends',
    examples: ['/fight position character:Guard cover:light'],
    gmOnly: true,
    options: { ...options, ...own } as typeof options & RangeOption,
    aim: byNobodyNamingCast,
    resolve(scene, { choices }) {
      const { cover, range } = choices;
      if (cover === undefined && range === undefined)
        throw new Refusal(`Nothing was given to set. Add cover:${own ? ' or range:' : ''}.`);
      const moved = membersNamed(scene, requireFight(scene), choices.character).flatMap((who) => {
        const position = {
          cover: cover === 'none' ? undefined : (cover ?? who.position?.cover),
          range: range === 0 ? undefined : (range ?? who.position?.range),
        };
        return differs(position, who.position ?? {}) ? { ...who, position } : [];
      });
      if (moved.length === 0) throw new Refusal('That is where they are already. /status shows it.');
      for (const who of moved) scene.put(who);
    },
    tell({ known, before }, { entry }) {
      const was = new Map(before.known.map(({ id, position }) => [id, position]));
      const moved = known.filter(({ id, position }) => differs(position, was.get(id)));
      if (moved.length === 0) return undefined;
      const lines = moved.map((who) => `${bold(who.name)} ${describePosition(who) || 'in the open'}`);
      return { card: { title: 'Positions change', tone: 'info', lines }, buttons: [undoButton(entry)] };
    },
  });
}
