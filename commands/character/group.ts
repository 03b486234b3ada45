import { makeGroup } from '../../src/rules/groups.ts';
import { CHARACTER_LIMIT } from '../../src/rules/state.ts';
import { actionCommand, groupAim } from '../../src/table/index.ts';
import { listNames } from '../../src/text/lookup.ts';
import { quoted } from '../../src/text/markup.ts';
import { groupOf } from '../../src/text/name-lists.ts';
import { undoButton } from '../lib/buttons.ts';
import { character, whole } from '../lib/options.ts';

export const group = actionCommand({
  name: 'character group',
  description: 'Make an NPC into several, numbered and unhurt',
  examples: ['/character group count:3 character:Guard'],
  gmOnly: true,
  options: { count: whole('How many there are to be', 2, CHARACTER_LIMIT).unwrap(), character },
  aim: (caller) => ({ actorId: groupAim(caller).actorId }),
  resolve: (scene, { choices }) => makeGroup(scene, scene.actor, choices.count),
  tell({ own, known }, { entry }) {
    const stem = groupOf(own.character.name) ?? own.character.name;
    const members = known.filter(({ name }) => groupOf(name) === stem);
    const lines = [
      `${listNames(members)}.`,
      `${quoted(stem)} now names them all, in target: and in character: of /attack, /check and /damage.`,
    ];
    return {
      card: { title: `${stem} is a group of ${members.length}`, tone: 'success', lines },
      buttons: [undoButton(entry)],
    };
  },
});
