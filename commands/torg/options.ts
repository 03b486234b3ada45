import { whole } from '#commands/lib/options';
import { otherActions } from '#commands/lib/verbs';

export const dnModifier = whole(
  'Added to the DN: of an activation, an active power’s use, an attack or a check',
  -50,
  50,
);
export const actions = whole(otherActions, 0, 20);
