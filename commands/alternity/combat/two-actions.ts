import { whole } from '#commands/lib/options';
import { otherActions } from '#commands/lib/verbs';
import type { Intent } from '#rules/scene';
import type { Caller } from '#table';
import { Refusal } from '#text/refusal';

export const actions = whole(otherActions, 0, 1);

/** The rule does not check this, because /odds plays it as though there were no fight. */
export function requireTurnForTwo({ view }: Caller, { choices, anyway }: Intent<{ actions?: number }>): void {
  if (choices.actions && (!view.fight || anyway))
    throw new Refusal('Two actions at once are for a character’s own turn in a fight. Leave out actions:.');
}
