import { whole } from '#commands/lib/options';

export const dnModifier = whole(
  'Added to the DN: of an activation, an active power’s use, an attack or a check',
  -50,
  50,
);
export const actions = whole('Other actions in this round', 0, 20);
