import { spendAction } from '../../../src/rules/alternity/combat/deeds.ts';
import { openFight } from '../../../src/rules/alternity/combat/surprise.ts';
import type { Alternity, AlternityScene } from '../../../src/rules/alternity/scene.ts';
import { membersNamed } from '../../../src/rules/fight/fighters.ts';
import { doCommand } from '../../fight/do.ts';
import { fightCommands } from '../../fight/turns.ts';
import { flag, inRole, NAMES_LIMIT, text, whole } from '../../lib/options.ts';

const runningFights = fightCommands({
  passOptions: { round: flag('Give up all of this round’s actions') },
  positionOptions: { range: whole('Metres from the other side; 0 to clear it', 0, 10_000_000) },
  options: {
    surprise: inRole('cast', text('Who is at risk of surprise: party, a group, or names with commas', NAMES_LIMIT)),
  },
  begin(scene: AlternityScene, fight, { surprise }) {
    const atRisk = surprise ? membersNamed(scene, fight, surprise) : [];
    openFight(
      scene,
      fight,
      atRisk.map(({ id }) => id),
    );
  },
});

export const fights = [...runningFights, doCommand<Alternity>({}, spendAction)];
