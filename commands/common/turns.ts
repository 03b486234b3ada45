// A fight, as the verbs meet it: who is awaited, and what happens out of turn.

import { MISSES_BEFORE_AWAY } from '../../src/rules/fight.ts';
import type { Named } from '../../src/rules/names.ts';
import { capital } from '../../src/rules/names.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import type { Intent } from '../../src/rules/scene.ts';
import type { Ruleset } from '../../src/rules/state.ts';
import { isNpc } from '../../src/rules/state.ts';
import type { Action, Caller } from '../../src/table/action.ts';
import { actor, groupOf } from '../../src/table/characters.ts';
import type { GameContext } from '../../src/table/game-context.ts';
import { omit } from '../../src/table/input/call.ts';
import type { ChoicesOf } from '../../src/table/input/command.ts';
import { listNames } from '../../src/table/input/lookup.ts';
import type { FightView, Known } from '../../src/table/known.ts';
import { aimed } from '../../src/table/perform.ts';
import type { Button } from '../../src/table/reply/button.ts';
import { Question } from '../../src/table/reply/button.ts';
import type { Content, Outcome } from '../../src/table/reply/content.ts';
import { bold } from '../../src/table/reply/markup.ts';
import { Stale } from '../../src/table/reply/presses.ts';
import { requireGm } from '../../src/table/roles.ts';
import { button } from './buttons.ts';
import { flag, text, unlisted } from './options.ts';
import { party } from './phrases.ts';

export const turnOptions = {
  turn: unlisted(text('The turn that it is meant for')),
  anyway: unlisted(flag('The GM allows it out of turn')),
  later: unlisted(flag('Keep it until the turn comes')),
  missed: unlisted(flag('The bot plays it for an absent player')),
};
export type TurnChoices = ChoicesOf<typeof turnOptions>;

export function stageTitle({ round, stage }: FightView): string {
  if (round === 0) return 'Surprise';
  return `Round ${round} · ${capital(stage)}${stage.endsWith('s') ? '' : ' phase'}`;
}

/** `Guard 1–3`, or `Guard 1/3` where there is a gap. */
function numbered([first = '', ...rest]: readonly string[]): string {
  const [start = 0, ...numbers] = [first, ...rest].map((name) => Number(/\d+$/.exec(name)));
  const run = numbers.length > 0 && numbers.every((number, index) => number === start + index + 1);
  return run ? `${first}–${numbers.at(-1)}` : rest.length > 4 ? party([first, ...rest]) : [first, ...numbers].join('/');
}

/** The members of a group are named together. */
export function groupedNames(all: readonly Named[]): string {
  const stems = [...new Set(all.map(({ name }) => groupOf(name) ?? name))];
  const groups = stems.map((stem) => all.map(({ name }) => name).filter((name) => (groupOf(name) ?? name) === stem));
  // Beside other names, `Guard 1, 2 and 3` would run into them.
  return listNames(groups.map((names) => ({ name: groups.length > 1 ? numbered(names) : party(names) })));
}

/** The GM stands in for a hidden NPC. */
export function awaitedNames({ waiting, playedOut }: FightView): string {
  return groupedNames(waiting) || (playedOut ? 'the GM to end the round' : 'the GM');
}

export function byHealth(all: readonly Known[]): { health: Known['health']; alike: Known[] }[] {
  return [...new Set(all.map(({ health }) => health))].map((health) => ({
    health,
    alike: all.filter((one) => one.health === health),
  }));
}

/** A line for each word of health. */
export function healthRoster(npcs: readonly Known[]): string[] {
  return byHealth(npcs).map(({ health, alike }) => `${groupedNames(alike)}: ${health}`);
}

export function turnButtons({ turn, waiting, playedOut }: FightView): Button[] {
  const meant = { reuse: 'always' } as const;
  return [
    ...(playedOut ? [] : [button('Act', 'act', {}, { ...meant, style: 'primary' })]),
    ...(waiting.some((one) => !isNpc(one)) ? [button('Pass', 'fight pass', { turn }, meant)] : []),
    button(
      playedOut ? 'Next round' : 'Skip (GM)',
      'fight next',
      { turn },
      { ...meant, style: playedOut ? 'primary' : undefined },
    ),
  ];
}

/** `own` are a game's buttons for one who is newly awaited. */
export function turnCard<R extends Ruleset>(
  now: FightView<R>,
  before: FightView<R> | undefined,
  own: (who: Known<R>, turn: string) => Button[] = () => [],
): Content | undefined {
  const sameStage = before && stageTitle(before) === stageTitle(now);
  const ids = ({ waiting, playedOut }: FightView<R>): string =>
    [playedOut, ...waiting.map(({ id, actions }) => `${id} ${actions}`)].join();
  if (sameStage && ids(before) === ids(now)) return undefined;
  const foes = now.waiting.some((one) => !isNpc(one)) && before ? healthRoster(now.members.filter(isNpc)) : [];
  const lines = [
    [...(sameStage ? [] : [bold(stageTitle(now)), ...foes]), `Waiting for ${awaitedNames(now)}.`].join('\n'),
  ];
  const newly = sameStage ? [] : now.waiting.flatMap((who) => own(who, now.turn)).slice(0, 2);
  const gone =
    before?.members.filter(
      (one) => one.missed === MISSES_BEFORE_AWAY - 1 && !now.members.some(({ id }) => id === one.id),
    ) ?? [];
  if (gone.length > 0) lines.unshift(`${groupedNames(gone)} is out of the fight. /fight add brings them back.`);
  return { card: { title: 'The fight goes on', tone: 'info', lines }, buttons: [...newly, ...turnButtons(now)] };
}

/** A button from an earlier turn must never land on a later one. */
export function requireCurrent({ view: { fight } }: Caller, turn: string | undefined): void {
  if (turn !== undefined && turn !== fight?.turn)
    throw new Stale(
      'That button is stale: its turn is over, so nothing was done. Use the newest card, or the command.',
    );
}

/** The awaited for whom this user would be taken to act: their own, or for a GM with none, the NPCs. */
export function awaitedOf<R extends Ruleset>({ view, userId, isGm }: Caller<R>): Known<R>[] {
  const waiting = view.fight?.waiting ?? [];
  const own = waiting.filter(({ owner }) => owner === userId);
  return own.length === 0 && isGm ? waiting.filter(isNpc) : own;
}

export function actingFor<R extends Ruleset>(caller: Caller<R>, all: readonly { id: number }[]): Caller<R> {
  return { ...caller, call: { ...caller.call, characterId: all[0]?.id, characterIds: all.map(({ id }) => id) } };
}

/** With no `character:`, a command is for whoever of the user's is: one, or one `group`. */
export function forAwaited<R extends Ruleset>(caller: Caller<R>, group: boolean): Caller<R> {
  const { call } = caller;
  const awaited = awaitedOf(caller);
  const [first, another] = awaited;
  if (!first || call.characterId !== undefined || call.options.character !== undefined) return caller;
  const together = group && awaited.every(({ name }) => groupOf(name) && groupOf(name) === groupOf(first.name));
  return another && !together ? caller : actingFor(caller, awaited);
}

export function outOfTurn({ view }: Caller, ids: readonly number[]): string | undefined {
  const { fight, known } = view;
  if (!fight || fight.waiting.some(({ id }) => ids.includes(id))) return undefined;
  const names = party(known.filter(({ id }) => ids.includes(id)).map(({ name }) => name));
  if (fight.members.some(({ id }) => ids.includes(id)))
    return `It is not ${names}’s turn. ${stageTitle(fight)}: waiting for ${awaitedNames(fight)}.`;
  return `There is a fight on, without ${names}. The GM can bring them in with /fight add, or use /fight end.`;
}

/** The bot spends nobody's turn on a target who has left, or on an NPC who is down. */
function requireFoes({ view }: Caller, targetIds: readonly number[]): void {
  const targets = view.known.filter(({ id }) => targetIds.includes(id));
  const isGone = (one: Known): boolean =>
    (isNpc(one) && one.health === 'down') || !view.fight?.members.some(({ id }) => id === one.id);
  if (targets.length > 0 && targets.every(isGone))
    throw new Refusal(`It was aimed at ${groupedNames(targets)}, now down or out of the fight.`);
}

export function requireTurn(
  caller: Caller,
  { actorId, actorIds = [actorId], targetIds }: Intent,
  { turn, anyway }: TurnChoices,
): void {
  const { call, isGm, userId, view } = caller;
  requireCurrent(caller, turn);
  if (caller.automatic) requireFoes(caller, targetIds);
  if (anyway) requireGm(userId, view.gms, 'allow an action out of turn');
  const reason = !anyway && outOfTurn(caller, actorIds);
  if (!reason) return;
  const members = view.fight?.members.filter(({ id }) => actorIds.includes(id)) ?? [];
  if (members.length > 0 && members.every(({ health }) => health === 'down'))
    throw new Refusal(`${groupedNames(members)} cannot act while down. /status shows who is awaited.`);
  const later = {
    label: 'On my turn',
    style: 'primary',
    call: { ...call, options: { ...omit(call.options, 'turn'), later: true } },
  } as const;
  if (!isGm) throw new Question(`${reason} /check, /roll and /drop take no turn.`, members.length > 0 ? [later] : []);
  const allowed = { ...call, options: { ...call.options, anyway: true } };
  throw new Question(reason, [{ label: 'Go ahead', style: 'danger', call: allowed, watch: ['fight'] }]);
}

export function withdrawButton({ id }: { id: number }): Button {
  return { label: 'Withdraw', call: { command: 'withdraw', options: {}, characterId: id }, reuse: 'always' };
}

/** **On my turn**. If the turn has come meanwhile, it is played now. */
export function keepOrPerform<R extends Ruleset, Choices>(
  context: GameContext<R>,
  action: Action<R, Choices>,
): Outcome {
  if (!context.call.options.later) return context.perform(action);
  const who = actor(context);
  const waits = context.view.fight?.members.some(({ id, awaited }) => id === who.id && !awaited);
  if (!context.view.fight)
    throw new Stale('That button is stale: the fight is over, so nothing was done. Use the command.');
  if (!waits) return context.perform(action);
  const { options, ...aim } = aimed(action, context);
  context.keep(who, { ...aim, options: omit(context.call.options, 'later', 'turn') });
  const lines = [`The bot will play this /${context.call.command} when the turn comes, or tell you if it cannot.`];
  return {
    private: { card: { title: `Kept for ${who.name}’s turn`, tone: 'success', lines }, buttons: [withdrawButton(who)] },
  };
}
