import { Refusal } from '../../src/rules/refusal.ts';
import { actor } from '../../src/table/characters.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { conclude } from '../common/deed.ts';
import { character } from '../common/options.ts';
import { activePowers, forActor } from '../common/suggestions.ts';
import { activeName } from '../common/upkeep.ts';
import { activePower } from '../common/verbs.ts';

export const drop = gameCommand({
  name: 'drop',
  description: 'End one power, or all, without spending time',
  examples: ['/drop'],
  options: { power: activePower, character },
  suggest: { ...forActor, power: activePowers },
  run(turn, options) {
    const who = actor(turn, options.character);
    const { mechanics } = turn.system;
    const [only, another] = mechanics.active(who.sheet);
    if (!only) throw new Refusal(`${who.name} has no active power to drop. /activate starts one.`);
    const name = activeName(turn, who, options.power);
    const title = `${who.name} drops ${name ?? (another ? 'every power' : only.name)}`;
    return conclude(
      turn,
      {},
      { by: { character: who, ...mechanics.drop(who.sheet, name) }, headline: () => ({ title, tone: 'info' }) },
    );
  },
});
