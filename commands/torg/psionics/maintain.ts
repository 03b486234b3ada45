import { COMMANDS } from '#commands/lib/declarations';
import { askGmIfDying } from '#commands/lib/dying';
import { choice, rollOptions } from '#commands/lib/options';
import { spans } from '#commands/lib/suggestions';
import { endingsWithin, upkeepHeadline, upkeepRounds } from '#commands/lib/upkeep';
import type { Headline } from '#commands/lib/verb-cards';
import { verbCommand } from '#commands/lib/verb-command';
import { activePower, maintainFor } from '#commands/lib/verbs';
import { STANDING_ORDERS } from '#commands/torg/character/profile';
import { andKnockout } from '#commands/torg/narration';
import type { Torg, TorgCaller, TorgScene } from '#commands/torg/types';
import { act, rejoined } from '#rules/acting';
import { requireWithinRound } from '#rules/fight/turns';
import { activeName } from '#rules/powers';
import { maintain, onlyOrders, roundsOf } from '#rules/torg/psionics/maintain';
import { requireUndeclared } from '#rules/torg/psionics/round';
import { contextOf } from '#rules/torg/scene';
import { ROUND_SECONDS } from '#rules/torg/time';
import { actor, type Seen } from '#table';
import { named, startingWith } from '#text';
import { askForNumbers, blankOptions, effect, shareAnswers, withBlanksFilled } from './attempt-options.ts';

function headline(view: Seen<Torg, { action?: string; power?: string }>): Headline {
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
    'let-go': choice('Standing order: drop powers before a knockout, before any harm, or never', [
      'knockout',
      'harm',
      'never',
    ]),
    ...blankOptions,
    ...rollOptions,
  },
  suggest: { for: spans('next', '1 round', '3 rounds', '1m', '5m', '1h') },
  repeats: true,
  isTurn: ({ for: span, action, effect, 'let-go': letGo }) =>
    span !== undefined || !onlyOrders({ action, effect, letGo }),
  check(caller: TorgCaller, { choices: { for: span, action, effect, 'let-go': letGo } }) {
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
    const sheet = used.reduce(
      (all, { name }) => withBlanksFilled(all, name, power ? choices : {}, () => scene.read('catalogue')),
      who.sheet,
    );
    if (power) shareAnswers(scene, userId, power, choices);
    const result = maintain(sheet, upkeep, contextOf(scene, who));
    act(scene, who, result, result.sheet.time > who.sheet.time);
  },
  explain: askForNumbers,
  headline,
  remarks(view) {
    const letGo = view.choices['let-go'];
    return [...endingsWithin(view), ...(letGo ? [`From now on, the bot will ${STANDING_ORDERS[letGo]}.`] : [])];
  },
});
