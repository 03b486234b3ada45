import { startRound } from '../../../src/rules/fight/rounds.ts';
import type { Fight } from '../../../src/rules/order-of-play.ts';
import { spendTurn } from '../../../src/rules/torg/combat/deeds.ts';
import { SIDES } from '../../../src/rules/torg/combat/fight-rules.ts';
import { CONFLICT_LINES, giveConflictLine } from '../../../src/rules/torg/combat/interaction.ts';
import type { Torg, TorgScene } from '../../../src/rules/torg/scene.ts';
import { concentrating } from '../../../src/rules/torg/sheet.ts';
import type { Button, ChoicesOf, Content, FightView, Known } from '../../../src/table/index.ts';
import { bold } from '../../../src/text/markup.ts';
import { capital } from '../../../src/text/names.ts';
import { doCommand } from '../../fight/do.ts';
import { fightCommands } from '../../fight/turns.ts';
import { choice } from '../../lib/options.ts';
import { turnCard } from '../../lib/turn-cards.ts';
import { actions } from '../options.ts';

const roundOptions = {
  first: choice('The side that goes first in that round', SIDES),
  'heroes-get': choice('The heroes’ conflict line, from your own drama deck', CONFLICT_LINES),
  'villains-get': choice('The villains’ conflict line, from your own drama deck', CONFLICT_LINES),
};
type RoundChoices = ChoicesOf<typeof roundOptions>;

function linesGiven(choices: RoundChoices): [string, (typeof CONFLICT_LINES)[number]][] {
  return SIDES.flatMap((side) => {
    const line = choices[`${side}-get`];
    return line ? [[side, line]] : [];
  });
}

function beginRound(scene: TorgScene, last: Fight, choices: RoundChoices): void {
  for (const [side, line] of linesGiven(choices)) giveConflictLine(scene, last, side, line);
  startRound(scene, last, choices.first);
}

export const fights = [
  ...fightCommands({
    options: {
      scene: choice('Heroes go first in a standard scene (the default), and villains in a dramatic one', [
        'standard',
        'dramatic',
      ]),
    },
    sides: SIDES,
    begin(scene: TorgScene, fight, { scene: kind, ...choices }) {
      const usual = kind === 'dramatic' ? SIDES.toReversed() : [...SIDES];
      beginRound(scene, { ...fight, usual, stages: usual }, choices);
    },
    round: {
      options: roundOptions,
      begin: beginRound,
      describe: (choices) => linesGiven(choices).map(([side, line]) => `The ${side} get ${bold(capital(line))}.`),
    },
  }),
  doCommand<Torg>({ actions }, spendTurn),
];

function concentrateButton({ id, name, sheet }: Known<Torg>, turn: string): Button[] {
  const going = sheet && concentrating(sheet);
  if (!going) return [];
  return [
    {
      label: `Concentrate (${name})`,
      style: 'primary',
      call: { command: 'again', options: { entry: going.entry }, turn, characterId: id },
      reuse: 'always',
    },
  ];
}

export function turn(now: FightView<Torg>, before: FightView<Torg> | undefined): Content | undefined {
  return turnCard(now, before, concentrateButton);
}
