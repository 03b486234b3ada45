// Plain words for the phrases on cards and buttons. Each is a topic of /rules, and **More** explains its own buttons.

import type { Button, Topic, View } from '#table';
import { bold } from '#text';

const SHARED: Record<string, string> = {
  Ahead:
    'Each character has a clock, and their own commands spend it. One who is ahead has played through game time that the rest of the table has not. The GM’s /time brings the others up to them.',
  'Standing order':
    'What the bot does for you while you are not there to say. /maintain says when it lets your powers go. /fight order says whether it passes or repeats your last action, if your turn times out.',
  'Push on': 'Plays that time again, and this time keeps the power that the bot let go.',
  'Take the hit': 'Lets the hit stand, so that the game stops waiting for your reaction.',
  'Not settled': 'The result can still change, because its target may yet defend.',
  'Catch up': 'Lets game time pass for everyone, until they are level with whoever has played furthest.',
  Sync: 'Sets everyone’s clock to the scene’s. No time passes, and nobody pays or recovers anything.',
  Entry: 'One step in the game’s history. Its number is at the foot of its card, and /log, /undo and /fix take it.',
  Upkeep: 'The checks or points that keep a power running. The bot makes and pays them as game time passes.',
};

export function glossaryOf({ system }: View): Topic[] {
  return Object.entries({ ...system.wording.glossary, ...SHARED }).map(([name, line]) => ({ name, lines: [line] }));
}

export function explanationsOf(view: View, buttons: readonly Button[]): string[] {
  return glossaryOf(view)
    .filter(({ name }) => buttons.some(({ label, sharedLabel = label }) => sharedLabel === name))
    .map(({ name, lines }) => `${bold(name)}: ${lines.join(' ')}`);
}
