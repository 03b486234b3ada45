import { sum } from '../../working.ts';
import { bonusSourcesOn, modifiersOn, ON } from '../bonuses.ts';
import type { Sheet } from '../sheet.ts';
import { MOST_ACTIONS } from '../sheet.ts';

const ACTIONS_FROM = [0, 16, 24, 32];

function added(sheet: Sheet, on: string): number {
  return sum(modifiersOn(bonusSourcesOn(sheet), [on]));
}

export function actionScoreOf(sheet: Sheet): number {
  const { dexterity, intelligence, profession } = sheet;
  const base = sheet.actionCheck ?? Math.floor((dexterity + intelligence) / 2) + Number(profession === 'mindwalker');
  return base + added(sheet, ON.actionScore);
}

export function actionsOf(sheet: Sheet): number {
  const base = sheet.actions ?? ACTIONS_FROM.filter((least) => sheet.constitution + sheet.will >= least).length;
  return Math.max(0, Math.min(MOST_ACTIONS, base + added(sheet, ON.actionCount)));
}
