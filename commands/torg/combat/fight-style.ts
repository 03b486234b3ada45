import { doCommand } from '#commands/fight/do';
import { fightCommands } from '#commands/fight/turns';
import { COMMANDS } from '#commands/lib/declarations';
import { choice } from '#commands/lib/options';
import { actions } from '#commands/torg/options';
import type { Fight } from '#rules/order-of-play';
import { concentrating } from '#rules/torg/character/concentration';
import { SIDES, spendTurn } from '#rules/torg/combat/fight-rules';
import { APPROVED_ACTIONS, beginRound, CONFLICT_LINES } from '#rules/torg/deck/round-card';
import type { Torg, TorgScene } from '#rules/torg/scene';
import { type Button, type ChoicesOf, callTo, type Known } from '#table';

const LINE = 'conflict line, from a real drama card or in place of the bot’s';
const SCENE = 'Heroes go first in a standard scene (the default), and villains in a dramatic one';

const roundOptions = {
  first: choice('The side that goes first in that round', SIDES),
  'heroes-get': choice(`The heroes’ ${LINE}`, CONFLICT_LINES),
  'villains-get': choice(`The villains’ ${LINE}`, CONFLICT_LINES),
  approved: choice('The approved action, which earns a hero a drama card', APPROVED_ACTIONS),
};

function begin(scene: TorgScene, last: Fight, choices: ChoicesOf<typeof roundOptions>): void {
  const { first, 'heroes-get': heroes, 'villains-get': villains, approved } = choices;
  beginRound(scene, last, { first, heroes, villains, approved });
}

const sceneOptions = { scene: choice(SCENE, ['standard', 'dramatic']) };
export type SceneChoice = ChoicesOf<typeof sceneOptions>;

export const fights = [
  ...fightCommands({
    options: sceneOptions,
    sides: SIDES,
    begin(scene: TorgScene, fight, { scene: kind, ...choices }) {
      const usual = kind === 'dramatic' ? SIDES.toReversed() : [...SIDES];
      begin(scene, { ...fight, usual, stages: usual }, choices);
    },
    round: { options: roundOptions, begin },
  }),
  doCommand<Torg>({ actions }, spendTurn),
];

export function concentrateButton({ id, name, sheet }: Known<Torg>, turn: string): Button[] {
  const going = sheet && concentrating(sheet);
  if (!going) return [];
  const call = callTo(COMMANDS.again, { entry: going.entry }, { turn, characterId: id });
  return [{ label: `Concentrate (${name})`, style: 'primary', call, reuse: 'always' }];
}
