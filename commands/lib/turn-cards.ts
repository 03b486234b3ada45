// The cards and buttons that show whose turn it is in a fight.

import { isInFight, MISSES_BEFORE_AWAY } from '#rules/order-of-play';
import { isNpc, type Ruleset } from '#rules/state';
import { ACT, type Button, button, type Content, type FightView, type Known, sections, type View } from '#table';
import { bold, capital, groupWith, listNames, type Named } from '#text';
import { COMMANDS } from './declarations.ts';
import { joined, listOfNames } from './phrases.ts';
import { plain } from './suggestions.ts';

export function stageTitle({ round, stage, bySides }: FightView): string {
  if (round === 0) return 'Surprise';
  return `Round ${round} · ${capital(stage)}${bySides ? '' : ' phase'}`;
}

export function roundPlayed(view: View & { before?: View }): string | undefined {
  const { fight } = view.before ?? view;
  return fight && (fight.round > 0 ? `Round ${fight.round}` : stageTitle(fight));
}

/** Shortens a group's names to `Guard 1–3`, or to `Guard 1 & 3` if the numbers have a gap. */
function numbered(members: readonly Named[]): string {
  const firstName = members[0]?.name;
  const [start = 0, ...numbers] = members.map(({ name }) => Number(/\d+$/.exec(name)));
  const isUnbroken = numbers.length > 0 && numbers.every((number, index) => number === start + index + 1);
  if (isUnbroken) return `${firstName}–${numbers.at(-1)}`;
  return members.length > 5 ? listOfNames(members) : [firstName, ...numbers].join(' & ');
}

/** Lists names, with the members of each group shortened to one item, such as `Guard 1–3`. */
export function groupedNames(all: readonly Named[], most?: number): string {
  const groups = all.map((one) => groupWith(all, one)).filter(([first], index) => first === all[index]);
  // Beside other names, the commas in `Guard 1, 2 and 3` would be confusing.
  const names = groups.map((group) => (groups.length > 1 || group.length > 5 ? numbered(group) : listOfNames(group)));
  return listNames(plain(...names), most);
}

/** Names the awaited characters. If they are all hidden NPCs, it names the GM instead. */
export function awaitedNames({ waiting, playedOut }: FightView): string {
  return groupedNames(waiting) || (playedOut ? 'the GM to end the round' : 'the GM');
}

export function describePosition({ position }: Pick<Known, 'position'>): string {
  const { cover, range } = position ?? {};
  return [cover && `${cover} cover`, range && `${range} m away`].filter(Boolean).join(', ');
}

/** NPCs with the same health and position share one line. */
export function healthRoster(npcs: readonly Known[]): string[] {
  const describe = (npc: Known): string => joined(npc.health, describePosition(npc), npc.hidden && 'hidden');
  return [...new Set(npcs.map(describe))].map((words) => {
    const alike = npcs.filter((npc) => describe(npc) === words);
    return `${groupedNames(alike, Infinity)}: ${words}`;
  });
}

export function turnButtons({ turn, waiting, playedOut }: FightView): Button[] {
  const forThisTurn = { call: { turn }, reuse: 'always' } as const;
  const pass = waiting.some((one) => !isNpc(one)) ? [button('Pass', COMMANDS.fightPass, {}, forThisTurn)] : [];
  const skip = button('Skip (GM)', COMMANDS.fightNext, {}, { gmOnly: true, place: 'more', ...forThisTurn });
  const nextRound: Button = { ...skip, label: 'Next round', style: 'primary', place: 'first' };
  const buttons = playedOut ? [...pass, nextRound] : [ACT, ...pass, skip];
  return buttons.map((one, index) => ({ newRow: index === 0, ...one }));
}

/** The title of a card that only says whose turn it is. */
export const TURN_ALONE = 'The fight goes on';

export function turnCard<R extends Ruleset>(
  now: FightView<R>,
  before: FightView<R> | undefined,
  buttonsFor: (who: Known<R>, turn: string) => Button[] = () => [],
): Content | undefined {
  const sameStage = before && stageTitle(before) === stageTitle(now);
  const whoIsAwaited = ({ waiting, playedOut }: FightView<R>): string =>
    [playedOut, ...waiting.map(({ id, actions }) => `${id} ${actions}`)].join();
  if (sameStage && whoIsAwaited(before) === whoIsAwaited(now)) return undefined;
  const foes = now.waiting.some((one) => !isNpc(one)) && before ? healthRoster(now.members.filter(isNpc)) : [];
  const waiting = `Waiting for ${awaitedNames(now)}.`;
  const roster = foes.length > 0 ? [joined(...foes)] : [];
  const lines = sameStage ? [waiting] : sections([`${bold(stageTitle(now))}\n${waiting}`], roster);
  const gameButtons = sameStage ? [] : now.waiting.flatMap((who) => buttonsFor(who, now.turn)).slice(0, 2);
  const absent = before?.members.filter(({ id }) => !isInFight(now, id)) ?? [];
  const gone = absent.filter(({ missed }) => missed === MISSES_BEFORE_AWAY - 1);
  const areOut = `${gone.length > 1 ? 'are' : 'is'} out of the fight`;
  if (gone.length > 0) lines.unshift(`${groupedNames(gone)} ${areOut}. /fight add brings them back.`);
  return {
    card: { title: TURN_ALONE, tone: 'info', lines },
    buttons: [...gameButtons, ...turnButtons(now)],
    layout: { count: 1, spare: () => roster },
  };
}
