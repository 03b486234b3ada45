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
import { type Run, runOn, type TorgScene } from '#rules/torg/scene';
import { usesDeck } from '#rules/torg/settings';
import { isDead, totalShock } from '#rules/torg/sheet';

/** Lays out a table as 156 cards. Each entry is a count and a result, and the cards that are left over have `none`. */
function table(entries: string): string[] {
  const results = entries.split(/;\s+/).flatMap((entry) => {
    const [count, ...words] = entry.split(' ');
    return Array<string>(Number(count)).fill(words.join(' '));
  });
  return [...results, ...Array<string>(DECK_SIZE - results.length).fill('none')];
}

const FIRST = { standard: table('104 heroes; 52 villains'), dramatic: table('53 heroes; 103 villains') };
/** A standard scene has one line at most, so one roll gives both the side and its line. */
const STANDARD_LINES = table(`22 heroes flurry; 13 heroes up; 2 heroes inspiration; 18 heroes fatigued;
  2 heroes setback; 8 villains flurry; 2 villains up; 27 villains fatigued; 13 villains stymied;
  2 villains setback; 10 villains break`);
const DRAMATIC_LINES = {
  heroes: table('16 flurry; 1 up; 9 inspiration; 18 fatigued; 7 stymied; 7 setback; 8 confused'),
  villains: table('20 flurry; 24 up; 18 inspiration; 2 setback; 29 interaction'),
};
const APPROVED = table(`25 intimidation, trick; 21 maneuver, test of wills; 16 defend, taunt; 11 maneuver, trick;
  8 intimidation, taunt; 8 defend, trick; 8 attack, taunt; 8 intimidation, test of wills; 8 intimidation, maneuver;
  8 defend, test of wills; 8 attack, defend; 8 maneuver, taunt; 7 any; 7 taunt, test of wills; 5 test of wills, trick`);
const STEPS = table(`24 ab; 16 abc; 16 abd; 16 ac; 16 bc; 15 abcd; 15 ad; 15 bd;
  9 complication; 7 possible setback; 7 critical problem`);
const VILLAINS_SKILLS = ['taunt', 'test of wills', 'trick', 'intimidation'];
const PAIRS_OF_SKILLS = VILLAINS_SKILLS.flatMap((one, index) =>
  VILLAINS_SKILLS.slice(index + 1).map((other) => `${one}, ${other}`),
);

function rollCard(scene: TorgScene, kind: 'standard' | 'dramatic'): RoundCard {
  const rollOn = (part: string, among: string[]): string =>
    scene.pick(scene.character(NOBODY), partOf('round-card', part), among) ?? 'none';
  const first = rollOn(`${kind}-initiative`, FIRST[kind]);
  const lines =
    kind === 'standard'
      ? [rollOn('line', STANDARD_LINES).split(' ')]
      : SIDES.map((side) => [side, rollOn(`${side}-line`, DRAMATIC_LINES[side])]);
  const hasInteraction = lines.some(([, line]) => line === 'interaction');
  return {
    first,
    lines: Object.fromEntries(lines),
    interactions: hasInteraction ? rollOn('interaction', PAIRS_OF_SKILLS).split(', ') : undefined,
    approved: rollOn('approved-actions', APPROVED).split(', '),
    steps: rollOn('steps', STEPS),
  };
}

type Overruling = Partial<Record<'first' | 'heroes' | 'villains' | 'approved', string>>;

/** The whole card is rolled even where the GM overrules it, so that a correction finds the same card underneath. */
function cardFor(scene: TorgScene, { usual }: Fight, given: Overruling): RoundCard | undefined {
  const kind = usual[0] === 'heroes' ? 'standard' : 'dramatic';
  const rolled = usesDeck(scene.read('settings')) ? rollCard(scene, kind) : undefined;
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
    approved: given.approved ? [given.approved].filter((one) => one !== 'none') : (rolled?.approved ?? []),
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
  up: (run, lastRound) => imposeCondition(run, 'up', { forFight: true, lastRound }),
  stymied: (run, lastRound) => imposeCondition(run, 'stymied', { forFight: true, lastRound }),
  fatigued: takeFatigue,
  inspiration: inspire,
};

export const CONFLICT_LINES = [...Object.keys(AS_ROUND_BEGINS), 'flurry', 'setback', 'break', 'confused', 'none'];
export const APPROVED_ACTIONS = ['attack', 'defend', ...INTERACTIONS, 'any', 'none'];

export function beginRound(scene: TorgScene, last: Fight, given: Overruling = {}): void {
  const card = cardFor(scene, last, given);
  for (const { id, side } of last.members) {
    const effect = AS_ROUND_BEGINS[conflictLineOf({ card }, side) ?? 'none'];
    if (effect && !isDead(scene.character(id).sheet)) runOn(scene, id, (run) => effect(run, last.round + 1));
  }
  startRound(scene, { ...last, card }, card?.first ?? given.first);
}
