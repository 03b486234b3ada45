import { act, rejoined } from '../../../src/rules/acting.ts';
import { maintain, roundsOf } from '../../../src/rules/alternity/psionics/maintain.ts';
import { worldOf } from '../../../src/rules/alternity/scene.ts';
import { MOST_POINTS } from '../../../src/rules/alternity/sheet.ts';
import { ROUND_SECONDS } from '../../../src/rules/alternity/time.ts';
import { requireWithinRound } from '../../../src/rules/fight/turns.ts';
import { activeName } from '../../../src/rules/powers.ts';
import { actor, type Seen } from '../../../src/table/index.ts';
import { askIfDying } from '../../lib/dying.ts';
import { flag, rollOptions, unlisted, whole } from '../../lib/options.ts';
import { spans } from '../../lib/suggestions.ts';
import { endingsWithin, upkeepHeadline, upkeepRounds } from '../../lib/upkeep.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { activePower, maintainFor, VERBS } from '../../lib/verbs.ts';
import { andCollapse } from '../narration.ts';
import type { Alternity, AlternityCaller, AlternityScene } from '../types.ts';

export const maintainCommand = verbCommand({
  ...VERBS.maintain,
  examples: ['/maintain for:3 rounds', '/maintain floor:5'],
  options: {
    for: maintainFor,
    power: activePower,
    floor: whole('Standing order: never pay upkeep below this many points', 0, MOST_POINTS),
    keep: unlisted(flag('Only agree to pay, and spend no time')),
    ...rollOptions,
  },
  suggest: { for: spans('for', 'next', '1 round', '3 rounds', '1m', '10m', '1h') },
  check(caller: AlternityCaller, { choices }) {
    const rounds = choices.keep ? 0 : upkeepRounds(choices.for, ROUND_SECONDS);
    askIfDying(caller, roundsOf(actor(caller).sheet, { rounds, floor: choices.floor }), false);
  },
  resolve(scene: AlternityScene, { choices }) {
    const who = rejoined(scene);
    const asked = choices.keep ? 0 : upkeepRounds(choices.for, ROUND_SECONDS);
    requireWithinRound(scene, asked === 'next' ? 0 : asked);
    const rounds = scene.read('fight') ? 0 : asked;
    const result = maintain(
      who.sheet,
      { rounds, power: activeName(scene, choices.power), floor: choices.floor },
      worldOf(scene, who),
    );
    act(scene, who, result, result.sheet.time > who.sheet.time);
  },
  headline: (view: Seen<Alternity, unknown>) => andCollapse(upkeepHeadline(view), view.own.events),
  remarks(view) {
    const { floor } = view.choices;
    return [
      ...endingsWithin(view),
      ...(floor === undefined ? [] : [`Standing order: pay upkeep down to ${floor} PP.`]),
    ];
  },
});
