import { withDefaultMechanics } from '#rules/mechanics';
import { MOST_HELD, pool } from '#rules/pools';
import type { SceneRules } from '#rules/scene';
import { isNpc } from '#rules/state';
import { cardOf, cardsOf, heldBy, isWithinDeck } from './cards.ts';
import { bleeds, roundsToBleedToDeath } from './character/damage.ts';
import { usualRest } from './character/recovery.ts';
import { fight } from './combat/fight-rules.ts';
import { conditionNamed } from './conditions.ts';
import { afterAction } from './deck/after-action.ts';
import { beginRound } from './deck/round-card.ts';
import type { Event } from './events.ts';
import { hurts } from './hit.ts';
import { CATALOGUE } from './psionics/catalogue.ts';
import { advance, drop, recover } from './psionics/upkeep.ts';
import { reactions } from './reactions.ts';
import { contextFrom, type Torg } from './scene.ts';
import { secrecy } from './secrecy.ts';
import { settingsIn } from './settings.ts';
import { blankSheet, healthOf, isDead, powerOf, type Sheet } from './sheet.ts';
import { forget, fresh, writePower } from './sheet-edits.ts';
import { ROUND_SECONDS } from './time.ts';

const SAMPLE = { perception: 12, mind: 11, manipulation: 16, resistance: 14, willpower: 12, possibilities: 5 };
const SAMPLE_EFFECTS: Record<string, number> = { Awareness: 10, 'Cloud Mind': 12, Levitation: 8 };

function sample(time: number): Sheet {
  const known = CATALOGUE.filter(({ name }) => name in SAMPLE_EFFECTS);
  const powers = known.map((power) => ({ ...power, effect: SAMPLE_EFFECTS[power.name] }));
  return powers.reduce(writePower, { ...blankSheet(time), ...SAMPLE });
}

function verdict(event: Event): string | undefined {
  if (event.type === 'damage') return `hit ${JSON.stringify(event.hit)}`;
  if (event.type === 'knocked-out' || event.type === 'concentrating' || event.type === 'died') return event.type;
  if (event.type === 'roll') return `roll ${event.total}`;
  if (event.type !== 'check') return undefined;
  const graded = event.kind === 'use' || event.kind === 'plain';
  return [event.kind, event.power, event.success ?? event.total, graded && event.level, event.results].join();
}

const mostPossibilities = ({ ord }: Sheet): number => (ord ? 0 : MOST_HELD);
const possibilities = pool('possibilities', 'possibilities', 'Possibility', 'Possibilities', mostPossibilities);
const sceneRules: SceneRules<Torg> = { afterAction, beginRound };

export const mechanics = withDefaultMechanics<Torg>({
  ...sceneRules,
  roundSeconds: ROUND_SECONDS,
  catalogue: CATALOGUE,
  pools: [{ ...possibilities, isFullInCopies: true }, pool('skillPoints', 'skill-points', 'skill point')],
  holdsCard(sheet, name, isInFight) {
    const { hand, pool } = cardsOf({ sheet });
    return cardOf(name) && (pool.includes(name) || (!isInFight && hand.includes(name)));
  },
  canHelp: (sheet) => heldBy({ sheet }).some(({ isForOthers }) => isForOthers),
  surplusCards: ({ cards }) => cards?.surplus,
  isWithinDeck,
  blank: blankSheet,
  advance: (sheet, rounds, inputs) => advance(sheet, rounds, contextFrom(inputs)),
  recover: (sheet, rounds, inputs) => recover(sheet, rounds, contextFrom(inputs)),
  fight,
  sample,
  fresh,
  conditionNamed: (name, stored) => conditionNamed(name, settingsIn(stored)),
  secrecy,
  usualRest,
  drop,
  forget,
  reactions,
  verdict,
  link: { name: 'Telepathy power', is: ({ name }, sheet) => powerOf(sheet, name).groups.includes('Telepathy') },
  known: (sheet) => sheet.powers,
  health: healthOf,
  // The bot asks the GM before a player's character bleeds to death. NPCs die without a prompt.
  risksDeath: (who, rounds, _resting, settings) =>
    !isNpc(who) && bleeds(who.sheet, settingsIn(settings)) && rounds >= roundsToBleedToDeath(who.sheet),
  isDead,
  wounds: ({ damage }) => damage.wounds,
  harms: (event) =>
    event.type === 'damage' ? hurts(event.reducedTo ?? event.hit) : ['knocked-out', 'shock'].includes(event.type),
});
