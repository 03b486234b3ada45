// How a fight's order of play reads.

import { MISSES_BEFORE_AWAY } from '#rules/order-of-play';
import { isNpc, type Ruleset } from '#rules/state';
import { type Button, button, type Content, type FightView, type Known, sections } from '#table';
import { listNames } from '#text/lookup';
import { bold } from '#text/markup';
import { groupWith } from '#text/name-lists';
import { capital, type Named } from '#text/names';
import { COMMANDS } from './declarations.ts';
import { joined, listOfNames } from './phrases.ts';

export function stageTitle({ round, stage, bySides }: FightView): string {
  if (round === 0) return 'Surprise';
  return `Round ${round} · ${capital(stage)}${bySides ? '' : ' phase'}`;
}

/** `Guard 1–3`, or `Guard 1 & 3` where there is a gap. */
function numbered([first = '', ...rest]: readonly string[]): string {
  const [start = 0, ...numbers] = [first, ...rest].map((name) => Number(/\d+$/.exec(name)));
  const run = numbers.length > 0 && numbers.every((number, index) => number === start + index + 1);
  return run
    ? `${first}–${numbers.at(-1)}`
    : rest.length > 4
      ? listOfNames([first, ...rest])
      : [first, ...numbers].join(' & ');
}

/** The members of a group are named together. */
export function groupedNames(all: readonly Named[], most?: number): string {
  const groups = all.flatMap((one) => {
    const members = groupWith(all, one);
    return members[0] === one ? [members.map(({ name }) => name)] : [];
  });
  // Beside other names, `Guard 1, 2 and 3` would run into them.
  return listNames(
    groups.map((group) => ({ name: groups.length > 1 || group.length > 5 ? numbered(group) : listOfNames(group) })),
    most,
  );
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

export function describePosition({ position }: Pick<Known, 'position'>): string {
  return [position?.cover && `${position.cover} cover`, position?.range && `${position.range} m away`]
    .filter(Boolean)
    .join(', ');
}

/** A line for those who have the same word of health and the same position. */
export function healthRoster(npcs: readonly Known[]): string[] {
  const describe = (npc: Known): string => joined(npc.health, describePosition(npc), npc.hidden && 'hidden');
  return [...new Set(npcs.map(describe))].map(
    (words) =>
      `${groupedNames(
        npcs.filter((npc) => describe(npc) === words),
        Infinity,
      )}: ${words}`,
  );
}

export const ACT = button('Act', COMMANDS.act, {}, { reuse: 'always', style: 'primary' });

export function turnButtons({ turn, waiting, playedOut }: FightView): Button[] {
  const meant = { call: { turn }, reuse: 'always' } as const;
  const buttons: Button[] = [
    ...(playedOut ? [] : [ACT]),
    ...(waiting.some((one) => !isNpc(one)) ? [button('Pass', COMMANDS.fightPass, {}, meant)] : []),
    button(
      playedOut ? 'Next round' : 'Skip (GM)',
      COMMANDS.fightNext,
      {},
      {
        style: playedOut ? 'primary' : undefined,
        gmOnly: true,
        place: playedOut ? 'first' : 'more',
        ...meant,
      },
    ),
  ];
  return buttons.map((one, index) => ({ newRow: index === 0, ...one }));
}

/** The title of a card that only says whose turn it is. */
export const TURN_ALONE = 'The fight goes on';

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
  const waiting = `Waiting for ${awaitedNames(now)}.`;
  const lines = sameStage
    ? [waiting]
    : sections([`${bold(stageTitle(now))}\n${waiting}`], foes.length > 0 ? [joined(...foes)] : []);
  const newly = sameStage ? [] : now.waiting.flatMap((who) => own(who, now.turn)).slice(0, 2);
  const gone =
    before?.members.filter(
      (one) => one.missed === MISSES_BEFORE_AWAY - 1 && !now.members.some(({ id }) => id === one.id),
    ) ?? [];
  if (gone.length > 0) lines.unshift(`${groupedNames(gone)} is out of the fight. /fight add brings them back.`);
  return { card: { title: TURN_ALONE, tone: 'info', lines }, buttons: [...newly, ...turnButtons(now)] };
}
