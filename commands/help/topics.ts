// What /rules can explain: a game's rules, its powers, and the words on its cards.

import { catalogueOf } from '#commands/lib/powers';
import { powerWording } from '#commands/lib/sheets';
import { type Caller, sharedSettingsIn, type Topic, type View } from '#table';

/** Plain words for the phrases on cards and buttons. **More** also uses them, to explain its own buttons. */
const SHARED_GLOSSARY: Record<string, string> = {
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
  const glossary = { ...system.wording.glossary, ...SHARED_GLOSSARY };
  return Object.entries(glossary).map(([name, line]) => ({ name, lines: [line] }));
}

const SHARED_TOPICS = {
  Effects: [
    'A power aimed at you, or a /condition, leaves an effect. /status shows each with its end, and it wears off by itself. Its modifier is added as you roll, and never changes the sheet.',
    'In a fight, a condition’s rounds count from its bearer’s next turn, whatever they do with it. for: also takes next turn and end of fight. To give it again changes only what you give.',
    '/condition remove:true takes one off early. What an NPC or a secret roll has put on you shows only as “A power”, and only the GM can remove it.',
  ],
  Groups: [
    '/character group makes Guard into Guard 1, Guard 2 and so on. “Guard” then names them all as a target, and for the GM’s /attack, /check and /damage. So do names with commas.',
    'Several attackers share out several targets in turn. Of an NPC, players learn only a word: unhurt, hurt, badly hurt or down.',
  ],
};

export function topicsOf({ view: { system, settings } }: Caller): Topic[] {
  const pace =
    sharedSettingsIn(settings).pace === 'gm'
      ? 'In this game a player needs the GM’s approval to go more than a round past the scene.'
      : 'In this game players may run ahead of the scene freely.';
  const time = [
    `Real time moves nothing, unless the GM sets a limit on turns in a fight. A round is ${system.mechanics.roundSeconds} seconds.`,
    'Each character has a clock, which their own commands spend. The GM moves the scene clock with /time, which brings up everyone behind it, upkeep and recovery included. Nobody is charged twice.',
    pace,
  ];
  const shared = Object.entries({ Time: time, ...SHARED_TOPICS }).map(([name, lines]) => ({ name, lines }));
  return [...system.wording.topics(settings), ...shared];
}

export function powersOf({ view }: Caller): Topic[] {
  return catalogueOf({ view }).map((power) => {
    const { describe, writeUp } = powerWording(view);
    return { name: power.name, lines: [describe(power, view), ...writeUp(power, view)] };
  });
}
