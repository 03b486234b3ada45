import { sum } from '../../working.ts';
import { bonusSourcesOn, modifiersOn, ON } from '../bonuses.ts';
import { actionsFrom } from '../edition.ts';
import type { Edition } from '../settings.ts';
import type { Sheet } from '../sheet.ts';
import { MOST_ACTIONS } from '../sheet.ts';

const PROFESSION_BONUS: Record<Sheet['profession'], number> = {
  'combat-spec': 3,
  'free-agent': 2,
  diplomat: 1,
  'tech-op': 1,
  mindwalker: 1,
  talent: 0,
  none: 0,
};

function added(sheet: Sheet, on: string): number {
  return sum(modifiersOn(bonusSourcesOn(sheet), [on]));
}

export function actionScoreOf(sheet: Sheet): number {
  const { dexterity, intelligence, profession } = sheet;
  const base = sheet.actionCheck ?? Math.floor((dexterity + intelligence) / 2) + PROFESSION_BONUS[profession];
  return base + added(sheet, ON.actionScore);
}

export function actionsOf(sheet: Sheet, edition: Edition): number {
  const base = sheet.actions ?? actionsFrom(sheet, edition);
  return Math.max(0, Math.min(MOST_ACTIONS, base + added(sheet, ON.actionCount)));
}
