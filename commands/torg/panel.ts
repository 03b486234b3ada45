import { actCommand } from '#commands/act/act';
import { START_FIGHT } from '#commands/act/other-choices';
import { INTERACTIONS } from '#rules/torg/attributes';
import type { Torg } from '#rules/torg/scene';
import { usesDeck } from '#rules/torg/settings';
import { callTo, withOptions } from '#table';
import { skillsToCheck } from './character/check.ts';
import { afterLearning, lessons } from './character/learn.ts';
import { attackCommand, weaponsAtHand } from './combat/attack.ts';
import type { SceneChoice } from './combat/fight-style.ts';
import { cardsInPanel } from './deck/wording.ts';
import { weighAny } from './odds.ts';

const TEACHER_HELP = 'A teacher halves the price of a skill or a group';

const START_DRAMATIC = {
  ...START_FIGHT,
  label: 'Start a dramatic fight',
  call: withOptions<SceneChoice>(START_FIGHT.call, { scene: 'dramatic' }),
};

export const panel = actCommand<Torg>({
  weapons: (sheet) => weaponsAtHand(sheet).map(({ name }) => ({ name, several: true })),
  skills: skillsToCheck,
  needsPatient: (skill) => skill === 'first aid',
  interaction: (skill, target) =>
    INTERACTIONS.some((name) => name === skill) ? callTo(attackCommand, { skill, target }) : undefined,
  cards: cardsInPanel,
  otherFights: (settings) => (usesDeck(settings) ? [START_DRAMATIC] : []),
  odds: (caller) => weighAny(caller, caller.call.options),
  resistance:
    'With a power in use, Go rolls to resist its next strain. To resist something else, give its number in Options.',
  lessons,
  afterLearning,
  fields: [
    { name: 'modifier', option: 'dn-modifier', label: 'Modifier', help: 'Added to the DN: 3 is harder, and -3 easier' },
    { name: 'difficulty', label: 'Difficulty (DN)', help: 'The total to reach, if the GM has named one' },
    { name: 'effect', label: 'Effect or range value', help: 'How hard you push the power. More brings more strain' },
    { name: 'against', label: 'Another mind’s total', help: 'To defend against a power that the bot did not roll' },
    { name: 'strain', label: 'Or a strain rating', help: 'To resist a strain that comes from no power of yours' },
    { name: 'concentrate', label: 'Concentrate first, for', hint: '1m', help: 'Taking longer lowers the DN' },
    { name: 'teacher', label: 'With a teacher?', hint: 'yes', help: TEACHER_HELP },
    { name: 'creation', label: 'Still making the character?', hint: 'yes', help: 'Then skill points pay' },
  ],
});
