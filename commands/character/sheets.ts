import { confirmation, undoButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { character, characters, flag, newName, reference, unlisted, whole } from '#commands/lib/options';
import { infoCard, successCard, warningCard } from '#commands/lib/phrases';
import { arrivalCard } from '#commands/lib/sheets';
import { groupedNames } from '#commands/lib/turn-cards';
import { actingFor } from '#commands/lib/turn-checks';
import { endAbsence } from '#rules/fight/turns';
import { clearFallen, deleteActors, makeGroup } from '#rules/groups';
import { CHARACTER_LIMIT, characterKey, firstIdIn, isHidden, isNpc } from '#rules/state';
import { actionCommand, actor, actors, actorsIn, gameCommand, groupAim, Question, requireFreeName } from '#table';
import { groupOf, listNames, mention, type Named, named, quoted, Refusal } from '#text';

const SAMPLE_NAMES = ['Mara', 'Teo', 'Ilse', 'Kell', 'Noor', 'Ravi'];

function freeSampleName(taken: readonly Named[]): string {
  const names = [...SAMPLE_NAMES, ...taken.map((_, index) => `Psychic ${index + 1}`)];
  return names.find((name) => !named(taken, name)) ?? 'Psychic';
}

export const sample = actionCommand({
  ...COMMANDS.sample,
  description: 'Take a ready-made psychic, and play at once',
  examples: ['/character sample', '/character sample name:Juno'],
  options: { name: newName('A name of your own for them') },
  aim(caller, choices) {
    const { name } = choices;
    const actorId = caller.call.characterId === undefined ? firstIdIn(caller.number) : actor(caller).id;
    if (name) requireFreeName(caller, name, actorId);
    // Pick a default name without regard to hidden NPCs. Avoiding a hidden NPC's name would reveal that the NPC exists.
    const visible = caller.view.known.filter((one) => !isHidden(one));
    return { actorId, options: { name: name ?? freeSampleName(visible) } satisfies typeof choices };
  },
  resolve: (scene, { actorId: id, userId, choices: { name = 'Psychic' } }) =>
    scene.put({ id, name, owner: userId, away: false, sheet: scene.mechanics.sample(scene.read('clock')) }),
  tell: (view) => arrivalCard(view, view.own.character),
});

export const use = gameCommand({
  name: 'character use',
  description: 'Choose the character that your commands act for in this game',
  examples: ['/character use character:Mara'],
  audience: 'user',
  options: { character: character.unwrap() },
  run(context) {
    const who = actor(context);
    context.makeCurrent(who);
    return infoCard(`You now act as ${who.name}`, 'character: on a command still picks someone else.');
  },
});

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
    const advice = `${quoted(stem)} now names them all, in target: and in character: of /attack, /check and /damage.`;
    const title = `${stem} is a group of ${members.length}`;
    return { ...successCard(title, `${listNames(members)}.`, advice), buttons: [undoButton(entry)] };
  },
});

export const transfer = actionCommand({
  name: 'character transfer',
  description: 'Hand a character to another player',
  examples: ['/character transfer user:@ana character:Mara'],
  options: { user: reference('user', 'The new player').unwrap(), character },
  check(caller, { choices }) {
    const who = actor(caller);
    if (caller.call.confirmed || (caller.isGm && !isNpc(who))) return;
    const cost = isNpc(who)
      ? 'Everyone will see this NPC’s numbers and powers.'
      : 'You will no longer be able to act for them.';
    const confirm = confirmation('Transfer', caller, { watch: [characterKey(who.id)] });
    throw new Question(`Hand ${who.name} to ${mention(choices.user)}? ${cost}`, [confirm]);
  },
  resolve(scene, { choices }) {
    scene.put({ ...scene.actor, owner: choices.user, missed: undefined });
    endAbsence(scene, scene.actor.id);
  },
  tell: ({ own: { character: who }, choices }) =>
    infoCard(`${who.name} has a new player`, `${mention(choices.user)} now plays ${who.name}.`),
});

export const deleteCharacter = actionCommand({
  ...COMMANDS.deleteCharacter,
  description: 'Remove characters from the game',
  examples: ['/character delete character:Mara'],
  options: { character: characters, fallen: unlisted(flag('Only the numbered NPCs who are still down')) },
  aim(caller, { fallen }) {
    if (!fallen) return groupAim(caller);
    const left = caller.view.known.filter(({ id }) => actorsIn(caller.call)?.includes(id));
    if (left.length === 0) throw new Refusal('None of them is still down and in the game, so nobody was deleted.');
    return groupAim(actingFor(caller, left));
  },
  check(caller, { choices }) {
    const all = actors(caller);
    const question = `Delete ${groupedNames(all)}, with their ${all.length > 1 ? 'sheets' : 'sheet'} and powers?`;
    const watch = all.length > 1 ? all.map(({ id }) => characterKey(id)) : undefined;
    if (!caller.call.confirmed && !choices.fallen)
      throw new Question(question, [confirmation('Delete', caller, { watch })]);
  },
  resolve: (scene, { choices }) => (choices.fallen ? clearFallen(scene) : deleteActors(scene)),
  tell({ known, before }, { entry }) {
    const gone = before.known.filter(({ id }) => !known.some((one) => one.id === id));
    const title = `${groupedNames(gone)} ${gone.length > 1 ? 'are' : 'is'} deleted`;
    return { ...warningCard(title, 'Undo brings them back.'), buttons: [undoButton(entry)] };
  },
});
