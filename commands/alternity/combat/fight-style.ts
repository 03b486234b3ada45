import { isSurprised, SURPRISE } from '../../../src/rules/alternity/combat/fight-rules.ts';
import type { AlternityScene } from '../../../src/rules/alternity/scene.ts';
import { runOn } from '../../../src/rules/alternity/scene.ts';
import { PHASES } from '../../../src/rules/alternity/time.ts';
import { startRound } from '../../../src/rules/fight/rounds.ts';
import type { Character } from '../../../src/rules/state.ts';
import { lookUp } from '../../../src/text/lookup.ts';
import { namedAmong } from '../../../src/text/name-lists.ts';
import { fightCommands } from '../../fight/turns.ts';
import { NAMES_LIMIT, text } from '../../lib/options.ts';
import type { Alternity } from '../types.ts';

export const fights = fightCommands({
  options: { surprise: text('Who is at risk of surprise: party, a group, or names with commas', NAMES_LIMIT) },
  begin(scene: AlternityScene, opening, { surprise }) {
    const fight = { ...opening, usual: [...PHASES], stages: [SURPRISE] };
    const everyone = fight.members.map(({ id }) => scene.character(id));
    const find = (name: string): Character<Alternity> => lookUp(everyone, name, { what: 'character in the fight' });
    const atRisk = surprise ? namedAmong(everyone, surprise, find) : [];
    const surprised = everyone.filter((who) => atRisk.includes(who) && runOn(scene, who.id, isSurprised));
    if (surprised.length === 0) return startRound(scene, fight);
    const members = fight.members.map((member) => ({
      ...member,
      actions: Number(!surprised.some(({ id }) => id === member.id)),
    }));
    scene.write({ fight: { ...fight, members } });
  },
});
