import { andCollapse } from '#commands/alternity/narration';
import { dropButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { askIfDying } from '#commands/lib/dying';
import { flag, rollOptions, unlisted, whole } from '#commands/lib/options';
import { spans } from '#commands/lib/suggestions';
import { endingsWithin, upkeepHeadline, upkeepRounds } from '#commands/lib/upkeep';
import { verbCommand } from '#commands/lib/verb-command';
import { activePower, maintainFor } from '#commands/lib/verbs';
import { act, rejoined } from '#rules/acting';
import { maintain, roundsOf } from '#rules/alternity/psionics/time-passing';
import { type Alternity, type AlternityScene, contextOf } from '#rules/alternity/scene';
import { MOST, maxPpOf, paidFor, type Sheet } from '#rules/alternity/sheet';
import { ROUND_SECONDS } from '#rules/alternity/time';
import { requireWithinRound } from '#rules/fight/turns';
import { activeName } from '#rules/powers';
import { actor, type Button, button, type Caller, type Seen } from '#table';

export const maintainCommand = verbCommand({
  ...COMMANDS.maintain,
  examples: ['/maintain for:3 rounds', '/maintain floor:5'],
  options: {
    for: maintainFor,
    power: activePower,
    floor: whole('Standing order: never pay upkeep below this many points', 0, MOST.points),
    keep: unlisted(flag('Only agree to pay, and spend no time')),
    ...rollOptions,
  },
  suggest: { for: spans('next', '1 round', '3 rounds', '1m', '10m', '1h') },
  check(caller: Caller<Alternity>, { choices }) {
    const rounds = choices.keep ? 0 : upkeepRounds(choices.for, ROUND_SECONDS);
    askIfDying(caller, roundsOf(actor(caller).sheet, { rounds, floor: choices.floor }), false);
  },
  resolve(scene: AlternityScene, { choices }) {
    const who = rejoined(scene);
    const asked = choices.keep ? 0 : upkeepRounds(choices.for, ROUND_SECONDS);
    requireWithinRound(scene, asked === 'next' ? 0 : asked);
    const rounds = scene.read('fight') ? 0 : asked;
    const upkeep = { rounds, power: activeName(scene, choices.power), floor: choices.floor };
    const result = maintain(who.sheet, upkeep, contextOf(scene, who));
    act(scene, who, result, result.sheet.time > who.sheet.time);
  },
  headline: (view: Seen<Alternity, unknown>) => andCollapse(upkeepHeadline(view), view.own.events),
  remarks(view) {
    const { floor } = view.choices;
    const order =
      floor === undefined ? [] : [`From now on, the bot lets powers go before upkeep leaves fewer than ${floor} PP.`];
    return [...endingsWithin(view), ...order];
  },
});

export function nextSteps(sheet: Sheet, power?: string): Button[] {
  const paid = sheet.active.filter((one) => !one.standing && (!power || one.name === power));
  const upkeep = paid.some(({ kept }) => !kept)
    ? button('Keep up', maintainCommand, { keep: true, power }, { style: 'primary' })
    : button('Maintain', maintainCommand, { power }, { purpose: 'upkeep' });
  const rests = [button('Rest', COMMANDS.recover, {}, { purpose: 'rest' })];
  if (paidFor(sheet).length === 0) rests.push(button('Sleep 8h', COMMANDS.recover, { for: '8h' }, { purpose: 'rest' }));
  return [
    ...(paid.length > 0 ? [upkeep] : []),
    ...(sheet.active.length > 0 ? [dropButton(sheet.active, power)] : []),
    ...(sheet.pp < maxPpOf(sheet) || sheet.fatigue + sheet.stun > 0 || sheet.knockedOut ? rests : []),
  ];
}
