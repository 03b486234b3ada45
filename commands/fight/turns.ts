import type { z } from 'zod';
import { byNobody } from '#commands/lib/aims';
import { COMMANDS } from '#commands/lib/declarations';
import { characters, dice, rollOptions } from '#commands/lib/options';
import { listOfNames, noteLines, plural } from '#commands/lib/phrases';
import { groupedNames, roundPlayed } from '#commands/lib/turn-cards';
import { forAwaited, outOfTurn, requireCurrent, turnMeant } from '#commands/lib/turn-checks';
import { newsBlocks, roundCard } from '#commands/time/cards';
import { endFight, endRound, startRound } from '#rules/fight/rounds';
import { changeMember, memberOf, noteTurn, pass, requireFight, skipToTurn } from '#rules/fight/turns';
import { isCopy, isFallen } from '#rules/groups';
import { awaitedIn, isInFight, stageOf } from '#rules/order-of-play';
import { NOBODY } from '#rules/scene';
import { idsOf, type Ruleset } from '#rules/state';
import { actionCommand, button, type GameCommand, groupAim, sections, typedWithout } from '#table';
import { Refusal } from '#text';
import { addCommand, type FightStyle, positionCommand, type RoundOption, startFight } from './members.ts';

function passCommand<R extends Ruleset>(own: RoundOption | undefined): GameCommand<R> {
  const options = { character: characters, note: rollOptions.note };
  return actionCommand<typeof options & RoundOption, R>({
    ...COMMANDS.fightPass,
    description: 'End your turn unused',
    examples: ['/fight pass'],
    options: { ...options, ...own } as typeof options & RoundOption,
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
      const ids = idsOf(scene.actors);
      // Others are about to act, so the bot passes the later phases now, and need not break in again to pass each one.
      const passesRest = missed && awaitedIn(fight).length > ids.length;
      if (fight.stage === stageOf(fight, turn)) pass(scene, ids);
      for (const id of ids) {
        if (passesRest) changeMember(scene, id, { to: fight.stage });
        if (round) changeMember(scene, id, { actions: Math.min(0, memberOf(scene, id)?.actions ?? 0) });
        noteTurn(scene, id, missed);
      }
    },
    tell(view) {
      const { note, round } = view.choices;
      const passing = view.actors.filter(({ id }) => view.before.fight?.waiting.some((one) => one.id === id));
      const names = listOfNames(passing) || view.own.character.name;
      const title = `${names} ${passing.length > 1 ? 'pass' : 'passes'}${round ? ' for the round' : ''}`;
      const lines = sections(noteLines(note), ...newsBlocks(view));
      return { card: { title, tone: 'info', lines, footer: roundPlayed(view) }, isRoutine: lines.length === 0 };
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
      const advice = 'Use /fight next without it until nobody is.';
      if (early && caller.view.fight?.playedOut === false)
        throw new Refusal(`${early}: is for the next round, and someone is still awaited. ${advice}`);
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
      if (fight?.round !== before.fight?.round) return roundCard(view, telling, `Round ${fight?.round} begins`);
      const skipped = groupedNames(before.fight?.waiting ?? []);
      return roundCard(view, telling, skipped ? `The GM skips ${skipped}` : 'The fight goes on');
    },
  });
}

export const endCommand = actionCommand({
  ...COMMANDS.fightEnd,
  description: 'End the round and the fight',
  examples: ['/fight end'],
  gmOnly: true,
  options: { dice },
  aim: byNobody,
  resolve: (scene) => endFight(scene),
  tell(view, telling) {
    const { fight } = view.before;
    const title = `The fight is over, after ${plural(fight?.round ?? 0, 'round')}`;
    const { buttons = [], ...content } = roundCard(view, telling, title);
    // Pass every numbered NPC, such as Guard 2, since a later /fix may knock out more. Only the fallen are deleted.
    const copies = view.known.filter((one) => isCopy(one) && isInFight(fight, one.id));
    const call = { characterIds: idsOf(copies) };
    const clear = button('Clear the fallen', COMMANDS.deleteCharacter, { fallen: true }, { gmOnly: true, call });
    const hasFallen = [...(fight?.members ?? []), ...copies].some(isFallen);
    return { ...content, buttons: hasFallen ? [clear, ...buttons] : buttons };
  },
});

export function fightCommands<R extends Ruleset, Own extends z.ZodRawShape>(
  style: FightStyle<R, Own>,
): GameCommand<R>[] {
  const turns = [nextCommand(style), passCommand<R>(style.passOptions)];
  return [startFight(style), addCommand(style.sides), ...turns, positionCommand(style.positionOptions)];
}
