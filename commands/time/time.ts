import { byNobody } from '#commands/lib/aims';
import { COMMANDS } from '#commands/lib/declarations';
import { choice, dice, flag, nameList, text } from '#commands/lib/options';
import { duration } from '#commands/lib/phrases';
import { timeSpent } from '#commands/lib/state-lines';
import { playableGroups, spans } from '#commands/lib/suggestions';
import { groupedNames } from '#commands/lib/turn-cards';
import { passTime } from '#rules/pass-time';
import { type Passage, presentCharacters } from '#rules/time';
import { type ActionView, actionCommand, groupAim } from '#table';
import { Refusal } from '#text';
import { roundCard, timeCard } from './cards.ts';
import { askForScene, askForSome } from './questions.ts';

function sceneTitle({ clock, before, system }: ActionView, { sync, rest }: Passage): string {
  const { roundSeconds } = system.mechanics;
  const since = (time: number): string => duration((clock - time) / roundSeconds, roundSeconds);
  if (sync) return 'Every clock is set to the scene’s, at no charge';
  if (!rest) return `The scene moves on ${since(before.clock)}`;
  const furthest = Math.max(before.clock, ...presentCharacters(before.characters).map(({ sheet }) => sheet.time));
  if (furthest - before.clock >= 60) return `Everyone rests for ${since(furthest)}, once all have caught up`;
  return `Everyone rests for ${since(before.clock)}`;
}

export const time = actionCommand({
  ...COMMANDS.time,
  description: 'Move the scene on, with everyone’s upkeep and recovery',
  examples: ['/time', '/time for:10m powers:end', '/time for:8h rest:true'],
  gmOnly: true,
  options: {
    for: text('How long, such as 3 rounds or 1h, or catch-up for the furthest character (default: a round)'),
    rest: flag('Everyone ends their powers and recovers'),
    sync: flag('Set every clock to the scene’s, and charge nothing'),
    powers: choice('What becomes of active powers', ['keep', 'end']),
    character: nameList('actor', 'Only these characters, and not the scene', playableGroups),
    dice,
  },
  suggest: { for: spans('1 round', 'catch-up', '1m', '10m', '1h', '8h', '1d') },
  aim(caller, options) {
    if (options.sync && (options.for || options.rest || options.powers))
      throw new Refusal('sync: passes no time. Use it alone, then /time again.');
    if (options.rest && options.powers === 'keep')
      throw new Refusal('A rest ends every power. Leave out rest: or powers:.');
    return options.character === undefined ? byNobody() : groupAim(caller);
  },
  check(caller, { choices: { character, for: span, rest, sync, powers } }) {
    if (sync || caller.call.confirmed) return;
    if (character !== undefined) askForSome(caller, { for: span, rest, powers });
    else if (!caller.view.fight) askForScene(caller, { for: span, rest, powers });
  },
  resolve: (scene, { choices: { for: span, rest, sync, powers } }) =>
    passTime(scene, { for: span, rest, sync, powers }),
  tell(view, telling) {
    const { character, rest, sync } = view.choices;
    if (character !== undefined) {
      const names = groupedNames(view.actors.filter(({ sheet }) => sheet));
      if (sync) return roundCard(view, telling, `The scene’s time is set for ${names}`);
      return roundCard(view, telling, `${timeSpent(view)} ${rest ? 'of rest' : 'passes'} for ${names}`);
    }
    if (view.fight) return roundCard(view, telling, `Round ${view.fight.round} begins`);
    return timeCard(view, telling, sceneTitle(view, { sync, rest }));
  },
});
