import { byNobody } from '#commands/lib/aims';
import { undoButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { character, flag, text } from '#commands/lib/options';
import { warningCard } from '#commands/lib/phrases';
import { catalogueOf } from '#commands/lib/powers';
import { powerWording } from '#commands/lib/sheets';
import { knownPowers, readableCharacters } from '#commands/lib/suggestions';
import { verbCommand } from '#commands/lib/verb-command';
import { activePower } from '#commands/lib/verbs';
import { activeName } from '#rules/powers';
import { actionCommand, gameCommand, namedOrCurrentCharacter, requireGm, subject, usualAim } from '#table';
import { lookUp, named, Refusal, without } from '#text';

export const list = gameCommand({
  name: 'power list',
  description: 'List a character’s powers, or the catalogue',
  examples: ['/power list', '/power list catalogue:true'],
  audience: 'user',
  options: { character, catalogue: flag('List the game’s catalogue instead') },
  suggest: { character: readableCharacters },
  run(context, options) {
    const { view } = context;
    const { id, mechanics } = view.system;
    const who = options.catalogue || !namedOrCurrentCharacter(context) ? undefined : subject(context);
    const powers = who ? mechanics.known(who.sheet, view.settings) : catalogueOf(context);
    const lines = powers.map((power) => powerWording(view).describe(power, view, who?.sheet));
    const title = who ? `${who.name}’s powers` : 'The catalogue';
    return { card: { title, tone: 'info', lines: lines.length > 0 ? lines : [`None yet. /power ${id} adds one.`] } };
  },
});

export const forget = actionCommand({
  name: 'power forget',
  description: 'Take a power off a sheet, with no refund',
  examples: ['/power forget name:Empathy'],
  options: {
    name: text('The power').unwrap(),
    character,
    catalogue: flag('GM: take an imported power out of the catalogue instead'),
  },
  suggest: { name: (caller, _, { catalogue }) => (catalogue ? caller.view.catalogue : knownPowers(caller)) },
  aim(caller, { catalogue }) {
    if (catalogue) requireGm(caller.userId, caller.view.gms, 'change the catalogue');
    return catalogue ? byNobody() : usualAim(caller);
  },
  resolve(scene, { choices }) {
    const { actor: who, mechanics } = scene;
    const powers = choices.catalogue ? scene.read('catalogue') : mechanics.known(who.sheet, scene.read('settings'));
    const onSheet = { what: `power on ${who.name}’s sheet`, advice: 'For an imported power, add catalogue:true.' };
    const { name } = lookUp(powers, choices.name, choices.catalogue ? { what: 'imported power' } : onSheet);
    if (choices.catalogue) scene.write({ catalogue: without(powers, name) });
    else scene.put({ ...who, sheet: mechanics.forget(who.sheet, name) });
  },
  tell({ choices, before, own, system }, { entry }) {
    const powers = choices.catalogue ? before.catalogue : system.mechanics.known(own.before, before.settings);
    const { name } = lookUp(powers, choices.name, { what: 'power' });
    const content = choices.catalogue
      ? warningCard(`${name} is out of the catalogue`, 'Sheets that have it keep it.')
      : warningCard(`${own.character.name} forgets ${name}`, 'Undo brings it back.');
    return { ...content, buttons: [undoButton(entry)] };
  },
});

export const drop = verbCommand({
  ...COMMANDS.drop,
  description: 'End one power, or all, without spending time',
  examples: ['/drop'],
  options: { power: activePower, character },
  resolve(scene, { choices }) {
    const { actor: who, mechanics } = scene;
    if (who.sheet.active.length === 0)
      throw new Refusal(`${who.name} has no active power to drop. /activate starts one.`);
    scene.apply(who, mechanics.drop(who.sheet, activeName(scene, choices.power)));
  },
  headline({ own: { character: who, before } }) {
    const [only, another] = before.active.filter(({ name }) => !named(who.sheet.active, name));
    return { title: `${who.name} drops ${another ? 'every power' : only?.name}`, tone: 'info' };
  },
});
