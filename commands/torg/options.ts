import { whole } from '#commands/lib/options';
import { otherActions } from '#commands/lib/verbs';
import { HIGHEST_VALUE } from '#rules/torg/power';

const ADDED_TO_DN = 'Added to the DN: of an activation, an active power’s use, an attack or a check';

export const dnModifier = whole(ADDED_TO_DN, -50, 50);
export const actions = whole(otherActions, 0, 20);

export const effect = whole('The effect or range value that sets the strain. The power remembers it', 0, HIGHEST_VALUE);
