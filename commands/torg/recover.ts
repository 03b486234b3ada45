import { recover } from '../../src/rules/torg/advance.ts';
import { usualRest } from '../../src/rules/torg/recovery.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { conclude } from '../common/deed.ts';
import { rollOptions } from '../common/options.ts';
import { performer } from '../common/performer.ts';
import { roundsIn, timeSpent } from '../common/spans.ts';
import { forActor, spans } from '../common/suggestions.ts';
import { recoverFor, VERBS } from '../common/verbs.ts';
import { type TorgTurn, worldOf } from './types.ts';

export const recoverCommand = gameCommand({
  ...VERBS.recover,
  examples: ['/recover', '/recover for:30m'],
  options: { for: recoverFor, ...rollOptions },
  suggest: { ...forActor, for: spans('for', '1m', '5m', '30m', '1h', '1d') },
  run(turn: TorgTurn, options) {
    const who = performer(turn, options.character);
    const result = recover(
      who.sheet,
      roundsIn(turn, options.for) ?? usualRest(who.sheet),
      worldOf(turn, who, options.secret),
    );
    const title = `${who.name} rests for ${timeSpent(turn, who.sheet, result.sheet)}`;
    return conclude(turn, options, {
      by: { character: who, ...result },
      headline: () => ({ title, tone: 'success' }),
      acts: true,
    });
  },
});
