import { bonusSourcesOn, modifiersOn, ON } from '#rules/alternity/bonuses';
import { actionsFrom } from '#rules/alternity/edition';
import type { Edition } from '#rules/alternity/settings';
import { MOST_ACTIONS, type Sheet } from '#rules/alternity/sheet';
import { sum } from '#rules/working';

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
