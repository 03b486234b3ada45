// `/resist`, `/maintain` and `/recover`, and the buttons that lead to them.

import { dropButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { askGmIfDying } from '#commands/lib/dying';
import { choice, flag, rollOptions, whole } from '#commands/lib/options';
import { plural } from '#commands/lib/phrases';
import { timeSpent } from '#commands/lib/state-lines';
import { spans } from '#commands/lib/suggestions';
import { endingsWithin, upkeepHeadline, upkeepRounds } from '#commands/lib/upkeep';
import type { Headline } from '#commands/lib/verb-cards';
import { verbCommand } from '#commands/lib/verb-command';
import { activePower, maintainFor, recoverFor } from '#commands/lib/verbs';
import { STANDING_ORDERS } from '#commands/torg/character/profile';
import { andKnockout } from '#commands/torg/narration';
import { effect } from '#commands/torg/options';
import { act, rejoined } from '#rules/acting';
import { requireWithinRound, standDown } from '#rules/fight/turns';
import { activeName } from '#rules/powers';
import { CARD_MENU } from '#rules/torg/cards';
import { K_CLEARS_AFTER, usualRest } from '#rules/torg/character/recovery';
import { defend } from '#rules/torg/combat/defend';
import { HIGHEST_VALUE } from '#rules/torg/power';
import { ORDERS } from '#rules/torg/psionics/multi-action';
import { requireUndeclared } from '#rules/torg/psionics/round';
import { drop, maintain, onlyOrders, recover, resistRating, resistStrain, roundsOf } from '#rules/torg/psionics/upkeep';
import { checksIn } from '#rules/torg/roll';
import { contextOf, type Result, runOn, type Torg, type TorgScene } from '#rules/torg/scene';
import type { SeenEvent } from '#rules/torg/secrecy';
import { LET_GO, type Sheet, totalShock } from '#rules/torg/sheet';
import { ROUND_SECONDS } from '#rules/torg/time';
import { actor, type Button, button, type Caller, type Seen } from '#table';
import { named, Refusal, roundsIn, startingWith } from '#text';
import { askForNumbers, blankOptions, shareAnswers, withBlanksFilled } from './blanks.ts';

export const strain = whole('Resist this rating for one round, with no active power', 0, HIGHEST_VALUE);
export const against = whole('Defend against this total from another’s power', 0, 2 * HIGHEST_VALUE);

function resistHeadline(name: string, events: readonly SeenEvent[]): Headline {
  const [defence] = checksIn(events, 'defence');
  if (defence?.success) return { title: `${name}’s defence holds`, tone: 'success' };
  if (defence) return { title: `${name}’s defence fails`, tone: 'failure' };
  const points = events.find((event) => event.type === 'strain')?.points ?? 0;
  if (points === 0) return { title: `${name} resists the strain`, tone: 'success' };
  return { title: `${name} takes ${plural(points, 'point')} of strain`, tone: 'harm' };
}

export const resistCommand = verbCommand({
  ...COMMANDS.resist,
  examples: ['/resist', '/resist against:16 damage:true'],
  options: {
    strain,
    against,
    damage: flag('With against: what gets through is stun damage'),
    order: choice('Its place among the round’s actions (default first)', ORDERS),
    passive: flag('Skip the roll'),
    ...rollOptions,
  },
  isTurn: (choices) => choices.against === undefined,
  resolve(scene: TorgScene, { choices: { against: total, strain: rating, order, passive, damage } }) {
    if (total !== undefined && (rating !== undefined || order))
      throw new Refusal('against: is a defence, which has no strain: or order:. Use one or the other.');
    if (total === undefined && damage)
      throw new Refusal('damage: goes with against:. Strain always does damage, so leave it out.');
    const who = total === undefined ? rejoined(scene) : scene.actor;
    const context = contextOf(scene, who);
    if (total !== undefined) runOn(scene, who.id, (run) => defend(run, { total, passive, damage }));
    else if (rating !== undefined) act(scene, who, resistRating(who.sheet, rating, { order, passive }, context));
    else act(scene, who, resistStrain(who.sheet, { order, passive }, context));
  },
  repeats: true,
  headline: ({ own: { character, events } }) => andKnockout(resistHeadline(character.name, events), events),
});

function maintainHeadline(view: Seen<Torg, { action?: string; power?: string }>): Headline {
  const { character: who, before } = view.own;
  const { name, sheet } = who;
  const { action, power } = view.choices;
  const [only, another] = power ? [named(sheet.active, power) ?? startingWith(sheet.active, power)[0]] : sheet.active;
  if (action !== 'hold' || sheet.time > before.time || !only) return andKnockout(upkeepHeadline(view), view.own.events);
  return { title: `${name} holds ${another ? 'every power' : only.name} ready`, tone: 'info' };
}

export const maintainCommand = verbCommand({
  ...COMMANDS.maintain,
  examples: ['/maintain', '/maintain action:use for:4m', '/maintain let-go:harm'],
  options: {
    for: maintainFor,
    power: activePower,
    action: choice('Put the power in use, or hold it ready', ['use', 'hold']),
    effect,
    'let-go': choice('Standing order: drop powers before a knockout, before any harm, or never', LET_GO),
    ...blankOptions,
    ...rollOptions,
  },
  suggest: { for: spans('next', '1 round', '3 rounds', '1m', '5m', '1h') },
  repeats: true,
  isTurn: ({ for: span, action, effect, 'let-go': letGo }) =>
    span !== undefined || !onlyOrders({ action, effect, letGo }),
  check(caller: Caller<Torg>, { choices: { for: span, action, effect, 'let-go': letGo } }) {
    const upkeep = { rounds: upkeepRounds(span, ROUND_SECONDS), action, effect, letGo };
    askGmIfDying(caller, roundsOf(actor(caller).sheet, upkeep));
  },
  resolve(scene: TorgScene, { choices, userId }) {
    const who = rejoined(scene);
    const { action, effect, 'let-go': letGo } = choices;
    const span = upkeepRounds(choices.for, ROUND_SECONDS);
    const power = activeName(scene, choices.power);
    const upkeep = { rounds: span, power, action, effect, letGo };
    const rounds = roundsOf(who.sheet, upkeep);
    requireWithinRound(scene, rounds);
    if (rounds > 0) requireUndeclared(who.sheet);
    const used = action === 'use' ? who.sheet.active.filter(({ name }) => power === undefined || name === power) : [];
    let { sheet } = who;
    for (const { name } of used)
      sheet = withBlanksFilled(sheet, name, power ? choices : {}, () => scene.read('catalogue'));
    if (power) shareAnswers(scene, userId, power, choices);
    const result = maintain(sheet, upkeep, contextOf(scene, who));
    act(scene, who, result, result.sheet.time > who.sheet.time);
  },
  explain: askForNumbers,
  headline: maintainHeadline,
  remarks(view) {
    const letGo = view.choices['let-go'];
    return [...endingsWithin(view), ...(letGo ? [`From now on, the bot will ${STANDING_ORDERS[letGo]}.`] : [])];
  },
});

export const recoverCommand = verbCommand({
  ...COMMANDS.recover,
  examples: ['/recover', '/recover for:30m'],
  options: { for: recoverFor, ...rollOptions },
  suggest: { for: spans('1m', '5m', '30m', '1h', '1d') },
  isTurn: () => true,
  check: (caller: Caller<Torg>, { choices }) =>
    askGmIfDying(caller, roundsIn(choices.for, ROUND_SECONDS) ?? usualRest(actor(caller).sheet)),
  resolve(scene: TorgScene, { choices }) {
    const rounds = roundsIn(choices.for, ROUND_SECONDS);
    const letGo = (sheet: Sheet): Result => drop({ ...sheet, turn: sheet.turn && { ...sheet.turn, declared: [] } });
    if (scene.read('fight')) return standDown(scene, rounds, letGo);
    const who = rejoined(scene);
    act(scene, who, recover(who.sheet, rounds ?? usualRest(who.sheet), contextOf(scene, who)));
  },
  headline: (view) => ({
    title: `${view.own.character.name} ${view.before.fight ? 'lets every power go' : `rests for ${timeSpent(view)}`}`,
    tone: 'success',
  }),
});

const POOLING = { purpose: 'pool', reuse: 'always', place: 'first', overflow: CARD_MENU } as const;

export function nextSteps({ active, penalty, damage, mending, cards }: Sheet, power?: string): Button[] {
  const held = active.some(({ name, state }) => state === 'held' && (!power || name === power));
  const needsRest = active.length > 0 || penalty > 0 || totalShock(damage) > 0 || damage.o;
  const untilKClears = String(K_CLEARS_AFTER - mending);
  const restOffK = button('Rest (until the K clears)', COMMANDS.recover, { for: untilKClears }, { purpose: 'rest' });
  const keepUp = button('Maintain', maintainCommand, {}, { purpose: 'upkeep' });
  return [
    ...(cards?.poolingEarnedIn && cards.hand.length > 0 ? [button('Pool a card', COMMANDS.deckShow, {}, POOLING)] : []),
    ...(held ? [button('Use', maintainCommand, { action: 'use', power }, { style: 'primary' })] : []),
    ...(active.length > 0 ? [keepUp, dropButton(active, power)] : []),
    ...(needsRest ? [button('Rest', COMMANDS.recover, {}, { purpose: 'rest' })] : []),
    ...(!needsRest && damage.k ? [restOffK] : []),
  ];
}
