import { undoButton } from '#commands/lib/buttons';
import { character, whole } from '#commands/lib/options';
import { makeGroup } from '#rules/groups';
import { CHARACTER_LIMIT } from '#rules/state';
import { actionCommand, groupAim } from '#table';
import { groupOf, listNames, quoted } from '#text';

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
    const title = `${stem} is a group of ${members.length}`;
    return { card: { title, tone: 'success', lines }, buttons: [undoButton(entry)] };
  },
});
