import { button, dropButton } from '#commands/lib/buttons';
import { K_CLEARS_AFTER } from '#rules/torg/character/recovery';
import { type Sheet, totalShock } from '#rules/torg/sheet';
import type { Button } from '#table';

export function nextSteps({ active, penalty, damage, mending }: Sheet, power?: string): Button[] {
  const which = { ...(power && { power }) };
  const held = active.some(({ name, state }) => state === 'held' && (!power || name === power));
  const worn = penalty > 0 || totalShock(damage) > 0 || damage.o;
  return [
    ...(held ? [button('Use', 'maintain', { action: 'use', ...which }, { style: 'primary' })] : []),
    ...(active.length > 0 ? [button('Maintain', 'maintain'), dropButton(active, power)] : []),
    ...(active.length > 0 || worn
      ? [button('Rest', 'recover')]
      : damage.k
        ? [button('Rest (off the K)', 'recover', { for: String(K_CLEARS_AFTER - mending) })]
        : []),
  ];
}
