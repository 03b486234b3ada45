import { partOf } from '#rules/dice';
import { carryOn } from '#rules/torg/character/recovery';
import { type Result, type RuleContext, type Run, runOnCopy } from '#rules/torg/run';
import { requireConscious, type Sheet } from '#rules/torg/sheet';
import { Refusal } from '#text';
import { type Order, rank, rankActions } from './multi-action.ts';
import { ACTION_ROUND, beginRound, finishRound, requireUndeclared } from './round.ts';
import { inUse, isStrainDue, sufferStrain, weighStrain } from './strain.ts';
import { soonest } from './upkeep.ts';

interface Stance {
  order?: Order;
  passive?: boolean;
}

/** A character without the resistance skill always resists passively. */
export function resistsActively(run: Run, passive: boolean | undefined): boolean {
  requireConscious(run.sheet);
  if (run.sheet.resistance === undefined) run.events.push({ type: 'unskilled' });
  return run.sheet.resistance !== undefined && !passive;
}

function declare(run: Run, { order = 'first', passive }: Stance): { resist?: Order } {
  requireUndeclared(run.sheet);
  return { resist: resistsActively(run, passive) ? order : undefined };
}

export function resistStrain(sheet: Sheet, stance: Stance, context: RuleContext): Result {
  return runOnCopy(sheet, context, (run) => {
    const declared = declare(run, stance);
    if (inUse(sheet).length === 0) {
      throw new Refusal(
        'No power is in use, so no strain check is due. Use strain: for a one-off rating, or against: to defend.',
      );
    }
    if (!isStrainDue(sheet)) {
      const wait = soonest(inUse(sheet));
      throw new Refusal(
        `The next strain check falls ${wait} ${wait > 1 ? 'rounds' : 'round'} later. Use /maintain for:${wait} to reach it, then /resist.`,
      );
    }
    finishRound(run, beginRound(run, ACTION_ROUND, rankActions(sheet, declared), declared));
  });
}

/** Runs one round of strain, as if the character were using a single power with this strain rating. */
export function resistRating(sheet: Sheet, rating: number, stance: Stance, context: RuleContext): Result {
  if (sheet.active.length > 0)
    throw new Refusal('A power is active, so its own rating applies. Leave out strain:, or /drop first.');
  return runOnCopy(sheet, context, (run) => {
    const declared = declare(run, stance);
    const round = beginRound(run, ACTION_ROUND, rank(['the power'], declared), declared);
    const strain = weighStrain(run.sheet, [{ label: 'rating', value: rating }], round.resisting());
    sufferStrain(run, strain, partOf(round.name, 'hit'));
    if (!run.fight?.paid) carryOn(run, 1);
  });
}
