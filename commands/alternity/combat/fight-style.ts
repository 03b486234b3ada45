import { actions, requireTurnForTwo } from '#commands/alternity/options';
import { doCommand } from '#commands/fight/do';
import { fightCommands } from '#commands/fight/turns';
import { flag, nameList, whole } from '#commands/lib/options';
import { plain, several } from '#commands/lib/suggestions';
import { spendAction } from '#rules/alternity/combat/deeds';
import { openFight } from '#rules/alternity/combat/fight-rules';
import type { Alternity, AlternityScene } from '#rules/alternity/scene';
import { membersNamed } from '#rules/fight/fighters';

const candidates = several(({ view }) => [...plain('party'), ...view.known]);
const surprise = nameList('cast', 'Who is at risk of surprise: party, a group, or names with commas', candidates);

const runningFights = fightCommands({
  passOptions: { round: flag('Give up all of this round’s actions') },
  positionOptions: { range: whole('Metres from the other side; 0 to clear it', 0, 10_000_000) },
  options: { surprise },
  begin(scene: AlternityScene, fight, { surprise }) {
    const atRisk = surprise ? membersNamed(scene, fight, surprise).map(({ id }) => id) : [];
    openFight(scene, fight, atRisk);
  },
});

export const fights = [...runningFights, doCommand<Alternity>({ actions }, spendAction, requireTurnForTwo)];
