import { dropButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { K_CLEARS_AFTER } from '#rules/torg/character/recovery';
import { type Sheet, totalShock } from '#rules/torg/sheet';
import { type Button, button } from '#table';
import { maintainCommand } from './maintain.ts';

export function nextSteps({ active, penalty, damage, mending, cards }: Sheet, power?: string): Button[] {
  const held = active.some(({ name, state }) => state === 'held' && (!power || name === power));
  const worn = penalty > 0 || totalShock(damage) > 0 || damage.o;
  const rest = button('Rest', COMMANDS.recover, {}, { purpose: 'rest' });
  const untilKClears = String(K_CLEARS_AFTER - mending);
  const restOffK = button('Rest (until the K clears)', COMMANDS.recover, { for: untilKClears }, { purpose: 'rest' });
  const needsRest = active.length > 0 || worn;
  const pool = button('Pool a card', COMMANDS.deckShow, {}, { purpose: 'pool', reuse: 'always' });
  return [
    ...(cards?.mayPoolFor && cards.hand.length > 0 ? [pool] : []),
    ...(held ? [button('Use', maintainCommand, { action: 'use', power }, { style: 'primary' })] : []),
    ...(active.length > 0
      ? [button('Maintain', maintainCommand, {}, { purpose: 'upkeep' }), dropButton(active, power)]
      : []),
    ...(needsRest ? [rest] : []),
    ...(!needsRest && damage.k ? [restOffK] : []),
  ];
}
