// Moving a fight on.

import type { z } from 'zod';
import { byNobody } from '#commands/lib/aims';
import { COMMANDS } from '#commands/lib/declarations';
import { character, characters, choice, dice, rollOptions } from '#commands/lib/options';
import { listOfNames, plural } from '#commands/lib/phrases';
import { roundPlayed } from '#commands/lib/state-lines';
import { groupedNames } from '#commands/lib/turn-cards';
import { forAwaited, outOfTurn, requireCurrent, turnMeant } from '#commands/lib/turn-checks';
import { newsBlocks, roundCard } from '#commands/time/cards';
import { endFight, endRound, startRound } from '#rules/fight/rounds';
import { changeMember, memberOf, noteTurn, pass, requireFight, skipToTurn } from '#rules/fight/turns';
import { isCopy, isFallen } from '#rules/groups';
import { stageOf } from '#rules/order-of-play';
import { NOBODY } from '#rules/scene';
import type { Character, Ruleset } from '#rules/state';
import {
  actionCommand,
  type Button,
  type Call,
  callTo,
  delaysIn,
  type GameCommand,
  groupAim,
  type Known,
  sections,
  sharedSettingsIn,
  typedWithout,
} from '#table';
import { speech } from '#text/markup';
import { Refusal } from '#text/refusal';
import { addCommand, removeCommand } from './members.ts';
import { positionCommand } from './position.ts';
import { type FightStyle, type RoundOption, startFight } from './start.ts';

const passOptions = { character: characters, note: rollOptions.note };

type PassShape = typeof passOptions & RoundOption;

function passCommand<R extends Ruleset>(own: RoundOption | undefined): GameCommand<R> {
  return actionCommand<PassShape, R>({
    ...COMMANDS.fightPass,
    description: 'End your turn unused',
    examples: ['/fight pass'],
    options: { ...passOptions, ...own } as PassShape,
    aim: (caller) => ({ ...groupAim(forAwaited(caller, true)), turn: turnMeant(caller) }),
    check(caller, { actorId, actorIds = [actorId], choices }) {
      requireCurrent(caller);
      const hasActions = caller.view.fight?.members.some(({ id, actions = 0 }) => actorIds.includes(id) && actions > 0);
      const reason = !(choices.round && hasActions) && outOfTurn(caller, actorIds);
      if (reason) throw new Refusal(reason);
    },
    resolve(scene, { choices: { round }, turn, missed }) {
      skipToTurn(scene, turn);
      const fight = requireFight(scene);
      const ids = scene.actors.map(({ id }) => id);
      if (fight.stage === stageOf(fight, turn)) pass(scene, ids);
      for (const id of ids) {
        if (round) changeMember(scene, id, { actions: Math.min(0, memberOf(scene, id)?.actions ?? 0) });
        noteTurn(scene, id, missed);
      }
    },
    tell(view) {
      const { note, round } = view.choices;
      const names = view.actors
        .filter(({ id }) => view.before.fight?.waiting.some((one) => one.id === id))
        .map(({ name }) => name);
      const title = `${listOfNames(names) || view.own.character.name} ${names.length > 1 ? 'pass' : 'passes'}${round ? ' for the round' : ''}`;
      return {
        card: {
          title,
          tone: 'info',
          lines: sections(note ? [speech(note)] : [], ...newsBlocks(view)),
          footer: roundPlayed(view),
        },
      };
    },
  });
}

function nextCommand<R extends Ruleset, Shape extends z.ZodRawShape>({ round }: FightStyle<R, Shape>): GameCommand<R> {
  const options = { dice };
  return actionCommand<typeof options, R>({
    ...COMMANDS.fightNext,
    description: 'Skip whoever is awaited. With nobody awaited, start the next round',
    examples: ['/fight next'],
    gmOnly: true,
    options: { ...options, ...round?.options },
    aim: (caller) => ({ actorId: NOBODY, turn: turnMeant(caller) }),
    check(caller) {
      requireCurrent(caller);
      const [early] = Object.keys(typedWithout(caller, 'dice'));
      if (early && caller.view.fight?.playedOut === false)
        throw new Refusal(
          `${early}: is for the next round, and someone is still awaited. Use /fight next without it until nobody is.`,
        );
    },
    resolve(scene, { choices, turn }) {
      const stage = stageOf(requireFight(scene), turn);
      if (stage === requireFight(scene).stages.length) {
        endRound(scene);
        return round ? round.begin(scene, requireFight(scene), choices) : startRound(scene, requireFight(scene));
      }
      skipToTurn(scene, turn);
      if (requireFight(scene).stage === stage) pass(scene);
    },
    tell(view, telling) {
      const { fight, before } = view;
      if (fight?.round !== before.fight?.round)
        return roundCard(view, telling, `Round ${fight?.round} begins`, round?.describe(view.choices));
      const skipped = before.fight?.waiting ?? [];
      return roundCard(
        view,
        telling,
        skipped.length > 0 ? `The GM skips ${groupedNames(skipped)}` : 'The fight goes on',
      );
    },
  });
}

const order = actionCommand({
  name: 'fight order',
  description: 'Say what the bot does with your turn, if the GM’s time limit passes',
  examples: ['/fight order do:repeat'],
  options: {
    do: choice('Pass, or repeat your last action while that is possible', ['pass', 'repeat']).unwrap(),
    character,
  },
  resolve: (scene, { choices }) => scene.put({ ...scene.actor, order: choices.do === 'repeat' ? 'repeat' : undefined }),
  tell({ own, choices, settings }) {
    const what = choices.do === 'repeat' ? 'repeats their last action, or passes if it cannot' : 'passes for them';
    const limit = Number.isFinite(delaysIn(settings).skip)
      ? `After ${sharedSettingsIn(settings).skip} of waiting`
      : 'If the GM sets /game settings skip:, then after that long';
    return {
      card: {
        title: `${own.character.name} has a standing order`,
        tone: 'info',
        lines: [`${limit}, the bot ${what}.`],
      },
    };
  },
});

export function standingOrder({ order, lastTurn }: Character): Call[] {
  const repeat = order === 'repeat' && lastTurn ? [callTo(COMMANDS.again, { entry: lastTurn })] : [];
  return [...repeat, callTo(COMMANDS.fightPass)];
}

const end = actionCommand({
  ...COMMANDS.fightEnd,
  description: 'End the round and the fight',
  examples: ['/fight end'],
  gmOnly: true,
  options: { dice },
  aim: byNobody,
  resolve: (scene) => endFight(scene),
  tell(view, telling) {
    const { buttons = [], ...content } = roundCard(
      view,
      telling,
      `The fight is over, after ${plural(view.before.fight?.round ?? 0, 'round')}`,
    );
    const members = view.before.fight?.members ?? [];
    const hasFought = ({ id }: Known): boolean => members.some((member) => member.id === id);
    // The button names those who are up too, since a correction may yet fell them. The rule picks out the fallen.
    const copies = view.known.filter((one) => isCopy(one) && hasFought(one));
    const clear: Button = {
      label: 'Clear the fallen',
      gmOnly: true,
      call: callTo(COMMANDS.deleteCharacter, { fallen: true }, { characterIds: copies.map(({ id }) => id) }),
    };
    const hasFallen = [...members, ...copies].some(isFallen);
    return { ...content, buttons: hasFallen ? [clear, ...buttons] : buttons };
  },
});

export function fightCommands<R extends Ruleset, Shape extends z.ZodRawShape>(
  style: FightStyle<R, Shape>,
): GameCommand<R>[] {
  return [
    startFight(style),
    addCommand(style.sides),
    nextCommand(style),
    passCommand(style.passOptions),
    positionCommand(style.positionOptions),
  ];
}

export const SHARED_FIGHT_COMMANDS = [order, removeCommand, end];
