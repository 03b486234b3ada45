import { Refusal } from '../../src/rules/refusal.ts';
import { checkDeadline } from '../../src/table/deadline.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { sameWord } from '../../src/table/input/options.ts';
import { LONGEST_SPAN } from '../../src/table/input/span.ts';
import type { Outcome } from '../../src/table/reply/outcome.ts';
import type { Character } from '../../src/table/state.ts';
import type { Turn } from '../../src/table/turn.ts';
import { choice, dice, flag, text } from '../common/options.ts';
import type { Part } from '../common/part.ts';
import { duration } from '../common/phrases.ts';
import { roundsIn } from '../common/spans.ts';
import { spans } from '../common/suggestions.ts';
import { askFirst } from './time-questions.ts';
import { tellTime } from './time-views.ts';

interface Passage {
  for?: string;
  rest?: boolean;
  powers?: 'keep' | 'end';
}

interface Muster {
  party: Character[];
  furthest: number;
}

/** Those who are not away. The call keeps them, with the furthest clock, so that running again moves the same scene. */
function muster(turn: Turn): Muster {
  const { clock, characters } = turn.state;
  const { scene } = turn.call;
  const party = characters.filter(({ id, away }) => (scene ? scene.present.includes(id) : !away));
  const furthest = scene?.furthest ?? Math.max(clock, ...party.map(({ sheet }) => sheet.time));
  return { party, furthest };
}

/** Where the scene clock will stand. A rest counts from the furthest character, so that nobody's night is short. */
function destination(turn: Turn, { for: span, rest }: Passage, { party, furthest }: Muster): number {
  const { roundSeconds, usualRest, drop } = turn.system.mechanics;
  const { clock } = turn.state;
  const catchingUp = span !== undefined && sameWord(span, 'catch-up');
  if ((catchingUp || rest) && furthest - clock > LONGEST_SPAN)
    throw new Refusal('Someone is more than 366 days ahead, the longest span. Use /time for:366d first, or sync:true.');
  if (catchingUp && furthest === clock)
    throw new Refusal('Nobody is ahead of the scene, so there is nothing to catch up. /time ends the round.');
  if (catchingUp) return furthest;
  const usual = rest ? Math.max(1, ...party.map(({ sheet }) => usualRest(drop(sheet).sheet))) : 1;
  return (rest ? furthest : clock) + (roundsIn(turn, span) ?? usual) * roundSeconds;
}

function bringUp(turn: Turn, character: Character, clock: number, { rest, powers }: Passage): Part {
  const { mechanics } = turn.system;
  checkDeadline(1 + mechanics.active(character.sheet).length);
  const start = powers === 'end' ? mechanics.drop(character.sheet) : { sheet: character.sheet, events: [] };
  const rounds = (clock - character.sheet.time) / mechanics.roundSeconds;
  const { sheet, events } = mechanics[rest ? 'recover' : 'advance'](
    start.sheet,
    rounds,
    turn.dice(character),
    turn.settings,
  );
  turn.save({ ...character, sheet });
  return { character, sheet, events: [...start.events, ...events] };
}

function pass(turn: Turn, passage: Passage): Outcome {
  const { roundSeconds } = turn.system.mechanics;
  const { party, furthest } = muster(turn);
  const clock = destination(turn, passage, { party, furthest });
  const rounds = (clock - turn.state.clock) / roundSeconds;
  const behind = party.filter(({ sheet }) => passage.rest || sheet.time < clock);
  const remarks = askFirst(turn, behind, passage.rest || passage.powers ? 0 : rounds);
  turn.call = { ...turn.call, scene: { present: party.map(({ id }) => id), furthest } };
  const parts = behind.map((character) => bringUp(turn, character, clock, passage));
  turn.update({ clock });
  const passed = passage.rest
    ? 'Everyone rests. '
    : rounds > 1
      ? `The scene moves on ${duration(rounds, roundSeconds)}. `
      : '';
  return tellTime(turn, `${passed}Round ${clock / roundSeconds + 1} begins`, parts, remarks);
}

function sync(turn: Turn): Outcome {
  const { clock } = turn.state;
  const astray = muster(turn).party.filter(({ sheet }) => sheet.time !== clock);
  if (astray.length === 0) throw new Refusal('Every clock already agrees with the scene. /time ends the round.');
  const remarks = askFirst(turn, astray, 0);
  for (const character of astray)
    turn.save({ ...character, actedAt: undefined, sheet: { ...character.sheet, time: clock } });
  return tellTime(
    turn,
    `Every clock is set to round ${clock / turn.system.mechanics.roundSeconds + 1}, at no charge`,
    [],
    remarks,
  );
}

export const time = gameCommand({
  name: 'time',
  description: 'Move the scene on, with everyone’s upkeep and recovery',
  examples: ['/time', '/time for:10m powers:end', '/time for:8h rest:true'],
  gmOnly: true,
  options: {
    for: text('How long, such as 3 rounds or 1h, or catch-up for the furthest character (default: a round)'),
    rest: flag('Everyone ends their powers and recovers'),
    sync: flag('Set every clock to the scene’s, and charge nothing'),
    powers: choice('What becomes of active powers', ['keep', 'end']),
    dice,
  },
  suggest: { for: spans('for', '1 round', 'catch-up', '1m', '10m', '1h', '8h', '1d') },
  run(turn, options) {
    if (options.sync && (options.for || options.rest || options.powers))
      throw new Refusal('sync: passes no time. Use it alone, then /time again.');
    if (options.rest && options.powers === 'keep')
      throw new Refusal('A rest ends every power. Leave out rest: or powers:.');
    return options.sync ? sync(turn) : pass(turn, options);
  },
});
