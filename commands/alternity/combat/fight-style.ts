import { openFight } from '../../../src/rules/alternity/combat/surprise.ts';
import type { AlternityScene } from '../../../src/rules/alternity/scene.ts';
import { inFight } from '../../../src/rules/fight/fighters.ts';
import { namedAmong } from '../../../src/text/name-lists.ts';
import { fightCommands } from '../../fight/turns.ts';
import { NAMES_LIMIT, text } from '../../lib/options.ts';

export const fights = fightCommands({
  options: { surprise: text('Who is at risk of surprise: party, a group, or names with commas', NAMES_LIMIT) },
  begin(scene: AlternityScene, fight, { surprise }) {
    const everyone = fight.members.map(({ id }) => scene.character(id));
    const atRisk = surprise ? namedAmong(everyone, surprise, inFight(everyone)) : [];
    openFight(
      scene,
      fight,
      atRisk.map(({ id }) => id),
    );
  },
});
