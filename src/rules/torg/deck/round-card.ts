// The card that begins each round of a fight. It is rolled on tables, and takes no card from the heroes' deck.

import { partOf } from '#rules/dice';
import { startRound } from '#rules/fight/rounds';
import { conflictLineOf, type Fight, type RoundCard } from '#rules/order-of-play';
import { NOBODY } from '#rules/scene';
import { INTERACTIONS } from '#rules/torg/attributes';
import { DECK_SIZE } from '#rules/torg/cards';
import { setDamage, takeFatigue } from '#rules/torg/character/damage';
import { SIDES } from '#rules/torg/combat/fight-rules';
import { imposeCondition } from '#rules/torg/conditions';
import type { Run } from '#rules/torg/run';
import { runOn, type TorgScene } from '#rules/torg/scene';
import { settingsIn } from '#rules/torg/settings';
import { isDead, totalShock } from '#rules/torg/sheet';

export const CONFLICT_LINES = [
  'up',
  'stymied',
  'fatigued',
  'inspiration',
  'flurry',
  'setback',
  'break',
  'confused',
  'none',
] as const;
export const APPROVED_ACTIONS = ['attack', 'defend', ...INTERACTIONS, 'any'] as const;

/** How many cards in 156 have each result. The rest have `none`. */
type Table = Record<string, number>;

const FIRST: Record<'standard' | 'dramatic', Table> = {
  standard: { heroes: 104, villains: 52 },
  dramatic: { heroes: 53, villains: 103 },
};
/** A standard scene has one line at most, so one roll gives both the side and its line. */
const STANDARD_LINES: Table = {
  ...{ 'heroes flurry': 22, 'heroes up': 13, 'heroes inspiration': 2, 'heroes fatigued': 18, 'heroes setback': 2 },
  ...{ 'villains flurry': 8, 'villains up': 2, 'villains fatigued': 27, 'villains stymied': 13 },
  ...{ 'villains setback': 2, 'villains break': 10 },
};
const DRAMATIC_LINES: Record<(typeof SIDES)[number], Table> = {
  heroes: { flurry: 16, up: 1, inspiration: 9, fatigued: 18, stymied: 7, setback: 7, confused: 8 },
  villains: { flurry: 20, up: 24, inspiration: 18, setback: 2, interaction: 29 },
};
const APPROVED: Table = {
  'intimidation, trick': 25,
  'maneuver, test of wills': 21,
  'defend, taunt': 16,
  'maneuver, trick': 11,
  'intimidation, taunt': 8,
  'defend, trick': 8,
  'attack, taunt': 8,
  'intimidation, test of wills': 8,
  'intimidation, maneuver': 8,
  'defend, test of wills': 8,
  'attack, defend': 8,
  'maneuver, taunt': 8,
  any: 7,
  'taunt, test of wills': 7,
  'test of wills, trick': 5,
};
const STEPS: Table = {
  ...{ ab: 24, abc: 16, abd: 16, ac: 16, bc: 16, abcd: 15, ad: 15, bd: 15 },
  ...{ complication: 9, 'possible setback': 7, 'critical problem': 7 },
};
const VILLAINS_SKILLS = ['taunt', 'test of wills', 'trick', 'intimidation'];
const PAIRS_OF_SKILLS = VILLAINS_SKILLS.flatMap((one, index) =>
  VILLAINS_SKILLS.slice(index + 1).map((other) => `${one}, ${other}`),
);

function rollCard(scene: TorgScene, kind: 'standard' | 'dramatic'): RoundCard {
  const pick = (part: string, among: string[]): string =>
    scene.pick(scene.character(NOBODY), partOf('round-card', part), among) ?? 'none';
  const rollOn = (part: string, table: Table): string => {
    const results = Object.entries(table).flatMap(([result, count]) => Array<string>(count).fill(result));
    return pick(part, [...results, ...Array<string>(DECK_SIZE - results.length).fill('none')]);
  };
  const first = rollOn(`${kind}-initiative`, FIRST[kind]);
  const lines =
    kind === 'standard'
      ? [rollOn('line', STANDARD_LINES).split(' ')]
      : SIDES.map((side) => [side, rollOn(`${side}-line`, DRAMATIC_LINES[side])]);
  const hasInteraction = lines.some(([, line]) => line === 'interaction');
  return {
    first,
    lines: Object.fromEntries(lines),
    interactions: hasInteraction ? pick('interaction', PAIRS_OF_SKILLS).split(', ') : undefined,
    approved: rollOn('approved-actions', APPROVED).split(', '),
    steps: rollOn('steps', STEPS),
  };
}

export interface Overruling {
  first?: string;
  heroes?: string;
  villains?: string;
  approved?: string;
}

/** The whole card is rolled even where the GM overrules it, so that a correction finds the same card underneath. */
function cardFor(scene: TorgScene, { usual }: Fight, given: Overruling): RoundCard | undefined {
  const { deck } = settingsIn(scene.read('settings'));
  const rolled = deck ? rollCard(scene, usual[0] === 'heroes' ? 'standard' : 'dramatic') : undefined;
  const lines: RoundCard['lines'] = {};
  for (const side of SIDES) {
    const line = given[side] ?? rolled?.lines[side] ?? 'none';
    if (line !== 'none') lines[side] = line;
  }
  if (!rolled && !given.approved && Object.keys(lines).length === 0) return undefined;
  return {
    first: given.first ?? rolled?.first ?? usual[0] ?? SIDES[0],
    lines,
    interactions: given.villains ? undefined : rolled?.interactions,
    approved: given.approved ? [given.approved] : (rolled?.approved ?? []),
    steps: rolled?.steps,
  };
}

function inspire(run: Run): void {
  const { damage } = run.sheet;
  if (totalShock(damage) === 0 && !damage.k && !damage.o) return;
  run.events.push({ type: 'inspired' });
  setDamage(run, { ...damage, shock: 0, physicalShock: 0, k: false, o: false });
}

/** These lines change a sheet as the round begins. The others are read from the card during the round. */
const AS_ROUND_BEGINS: Record<string, (run: Run, lastRound: number) => void> = {
  up: (run, lastRound) => imposeCondition(run, 'up', { round: { forFight: true, lastRound } }),
  stymied: (run, lastRound) => imposeCondition(run, 'stymied', { round: { forFight: true, lastRound } }),
  fatigued: takeFatigue,
  inspiration: inspire,
};

export function beginRound(scene: TorgScene, last: Fight, given: Overruling = {}): void {
  const card = cardFor(scene, last, given);
  for (const { id, side } of last.members) {
    const effect = AS_ROUND_BEGINS[conflictLineOf({ card }, side) ?? 'none'];
    if (effect && !isDead(scene.character(id).sheet)) runOn(scene, id, (run) => effect(run, last.round + 1));
  }
  startRound(scene, { ...last, card }, card?.first ?? given.first);
}
