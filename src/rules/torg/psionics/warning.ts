import type { StrainCheck } from '#rules/torg/events';
import type { Settings } from '#rules/torg/settings';
import type { Sheet } from '#rules/torg/sheet';
import { type Attempt, loadOnSuccess, prepare } from './activate.ts';
import { type Danger, dangerOf, isGrave, weighStrain } from './strain.ts';

interface Warning {
  strain: StrainCheck;
  danger: Danger;
}

/** Warns if the strain of an activation could wound the character or knock them out. */
export function warningFor(sheet: Sheet, attempt: Attempt, settings: Settings): Warning | undefined {
  if (sheet.letGo === 'never' || attempt.resist) return undefined;
  const load = loadOnSuccess(prepare(sheet, attempt), attempt);
  if (!load) return undefined;
  const strain = weighStrain(sheet, load);
  const danger = dangerOf(sheet, strain.points, settings);
  return isGrave(danger) ? { strain, danger } : undefined;
}
