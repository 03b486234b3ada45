import { confirmation, undoButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { character, characters, flag, newName, reference, unlisted } from '#commands/lib/options';
import { arrivalCard, sheetCard } from '#commands/lib/sheets';
import { readableCharacters } from '#commands/lib/suggestions';
import { groupedNames } from '#commands/lib/turn-cards';
import { actingFor } from '#commands/lib/turn-checks';
import { endAbsence } from '#rules/fight/turns';
import { clearFallen, deleteActors } from '#rules/groups';
import { characterKey, firstIdIn, isHidden, isNpc } from '#rules/state';
import {
  actionCommand,
  actor,
  actors,
  actorsIn,
  gameCommand,
  groupAim,
  Question,
  requireFreeName,
  subject,
} from '#table';
import { mention, type Named, named, Refusal } from '#text';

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

export const show = gameCommand({
  ...COMMANDS.show,
  description: 'Show a whole sheet',
  examples: ['/character show'],
  audience: 'user',
  options: { character },
  suggest: { character: readableCharacters },
  run(context) {
    const who = subject(context);
    return sheetCard(context.view, who, who.name, [who.owner === null ? 'An NPC' : `Played by ${mention(who.owner)}`]);
  },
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
    const lines = ['character: on a command still picks someone else.'];
    return { card: { title: `You now act as ${who.name}`, tone: 'info', lines } };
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
  tell({ own: { character: who }, choices }) {
    const lines = [`${mention(choices.user)} now plays ${who.name}.`];
    return { card: { title: `${who.name} has a new player`, tone: 'info', lines } };
  },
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
    return { card: { title, tone: 'warning', lines: ['Undo brings them back.'] }, buttons: [undoButton(entry)] };
  },
});
