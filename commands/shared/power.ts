import { without } from '../../src/rules/names.ts';
import { actor, meant } from '../../src/table/characters.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { lookUp } from '../../src/table/input/lookup.ts';
import type { Outcome } from '../../src/table/reply/outcome.ts';
import { requireGm } from '../../src/table/roles.ts';
import type { Turn } from '../../src/table/turn.ts';
import { undoButton } from '../common/buttons.ts';
import { character, flag, text } from '../common/options.ts';
import { catalogueOf } from '../common/powers.ts';
import { about, subject } from '../common/sheets.ts';
import { forActor, forReader, knownPowers } from '../common/suggestions.ts';

export const list = gameCommand({
  name: 'power list',
  description: 'List a character’s powers, or the catalogue',
  examples: ['/power list', '/power list catalogue:true'],
  options: { character, catalogue: flag('List the game’s catalogue instead') },
  suggest: forReader,
  run(turn, options) {
    const { id, wording, mechanics } = turn.system;
    const who = options.catalogue || !meant(turn, options.character) ? undefined : subject(turn, options.character);
    const lines = (who ? mechanics.known(who.sheet) : catalogueOf(turn)).map((power) =>
      wording.power(power, who?.sheet),
    );
    const title = who ? `${who.name}’s powers` : 'The catalogue';
    return {
      card: { title, tone: 'info', lines: lines.length > 0 ? lines : [`None yet. /power ${id} adds one.`] },
      private: true,
    };
  },
});

function forgetFromCatalogue(turn: Turn, typed: string): Outcome {
  requireGm(turn.context, turn.game, 'change the catalogue');
  const { name } = lookUp(turn.state.catalogue, typed, { what: 'imported power' });
  turn.update({ catalogue: without(turn.state.catalogue, name) });
  return {
    card: { title: `${name} is out of the catalogue`, tone: 'warning', lines: ['Sheets that have it keep it.'] },
    buttons: [undoButton(turn.number)],
  };
}

export const forget = gameCommand({
  name: 'power forget',
  description: 'Take a power off a sheet, with no refund',
  examples: ['/power forget name:Empathy'],
  options: {
    name: text('The power').unwrap(),
    character,
    catalogue: flag('GM: take an imported power out of the catalogue instead'),
  },
  suggest: {
    ...forActor,
    name: (turn, options) => (options.catalogue ? turn.state.catalogue : knownPowers(turn, options)),
  },
  run(turn, options) {
    if (options.catalogue) return forgetFromCatalogue(turn, options.name);
    const who = actor(turn, options.character);
    const { mechanics } = turn.system;
    const { name } = lookUp(mechanics.known(who.sheet), options.name, { what: `power on ${who.name}’s sheet` });
    turn.save({ ...who, sheet: mechanics.forget(who.sheet, name) });
    return about(who, {
      card: { title: `${who.name} forgets ${name}`, tone: 'warning', lines: ['Undo brings it back.'] },
      buttons: [undoButton(turn.number)],
    });
  },
});
