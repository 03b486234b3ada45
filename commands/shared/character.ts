import { named } from '../../src/rules/names.ts';
import { actor, makeCurrent, newCharacter } from '../../src/table/characters.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { characterKey } from '../../src/table/journal/snapshot.ts';
import { Question } from '../../src/table/reply/button.ts';
import { mention } from '../../src/table/reply/markup.ts';
import { isNpc } from '../../src/table/state.ts';
import type { Turn } from '../../src/table/turn.ts';
import { confirmation, undoButton } from '../common/buttons.ts';
import { character, newName, reference, text } from '../common/options.ts';
import { about, join, sheetView, subject } from '../common/sheets.ts';
import { forActor, forReader } from '../common/suggestions.ts';

const SAMPLE_NAMES = ['Mara', 'Teo', 'Ilse', 'Kell', 'Noor', 'Ravi'];

function freeSampleName({ state }: Turn): string {
  const names = [...SAMPLE_NAMES, ...state.characters.map((_, index) => `Psychic ${index + 1}`)];
  return names.find((name) => !named(state.characters, name)) ?? 'Psychic';
}

export const sample = gameCommand({
  name: 'character sample',
  description: 'Take a ready-made psychic, and play at once',
  examples: ['/character sample', '/character sample name:Juno'],
  options: { name: newName('A name of your own for them') },
  run: (turn, { name }) =>
    join(turn, newCharacter(turn, name ?? freeSampleName(turn), turn.system.sample(turn.state.clock))),
});

export const show = gameCommand({
  name: 'character show',
  description: 'Show a whole sheet',
  examples: ['/character show'],
  options: { character },
  suggest: forReader,
  run(turn, options) {
    const who = subject(turn, options.character);
    return {
      ...sheetView(turn, who, who.name, [who.owner === null ? 'An NPC' : `Played by ${mention(who.owner)}`]),
      private: true,
    };
  },
});

export const use = gameCommand({
  name: 'character use',
  description: 'Choose the character that your commands act for in this game',
  examples: ['/character use character:Mara'],
  options: { character: text('Who').unwrap() },
  suggest: forActor,
  run(turn, options) {
    const who = actor(turn, options.character);
    makeCurrent(turn, who);
    return {
      card: {
        title: `You now act as ${who.name}`,
        tone: 'info',
        lines: ['character: on a command still picks someone else.'],
      },
      private: true,
    };
  },
});

export const transfer = gameCommand({
  name: 'character transfer',
  description: 'Hand a character to another player',
  examples: ['/character transfer user:@ana character:Mara'],
  options: { user: reference('user', 'The new player').unwrap(), character },
  suggest: forActor,
  run(turn, options) {
    const who = actor(turn, options.character);
    if (!turn.confirmed && (isNpc(who) || !turn.isGm)) {
      const cost = isNpc(who)
        ? 'Everyone will see this NPC’s numbers and powers.'
        : 'You will no longer be able to act for them.';
      throw new Question(`Hand ${who.name} to ${mention(options.user)}? ${cost}`, [
        confirmation('Transfer', turn, { watch: [characterKey(who.id)] }),
      ]);
    }
    turn.save({ ...who, owner: options.user });
    return {
      card: {
        title: `${who.name} has a new player`,
        tone: 'info',
        lines: [`${mention(options.user)} now plays ${who.name}.`],
      },
    };
  },
});

export const deleteCharacter = gameCommand({
  name: 'character delete',
  description: 'Remove a character from the game',
  examples: ['/character delete character:Mara'],
  options: { character },
  suggest: forActor,
  run(turn, options) {
    const who = actor(turn, options.character);
    if (!turn.confirmed)
      throw new Question(`Delete ${who.name}, with their sheet and powers?`, [confirmation('Delete', turn)]);
    turn.update({ characters: turn.state.characters.filter((other) => other !== who) });
    return about(who, {
      card: { title: `${who.name} is deleted`, tone: 'warning', lines: ['Undo brings them back.'] },
      buttons: [undoButton(turn.number)],
    });
  },
});
