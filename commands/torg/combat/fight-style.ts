import { doCommand } from '#commands/fight/do';
import { fightCommands } from '#commands/fight/turns';
import { COMMANDS } from '#commands/lib/declarations';
import { choice } from '#commands/lib/options';
import { turnCard } from '#commands/lib/turn-cards';
import { actions } from '#commands/torg/options';
import { startRound } from '#rules/fight/rounds';
import type { Fight } from '#rules/order-of-play';
import { spendTurn } from '#rules/torg/combat/deeds';
import { SIDES } from '#rules/torg/combat/fight-rules';
import { CONFLICT_LINES, giveConflictLine } from '#rules/torg/combat/interaction';
import type { Torg, TorgScene } from '#rules/torg/scene';
import { concentrating } from '#rules/torg/sheet';
import { type Button, type ChoicesOf, type Content, callTo, type FightView, type Known } from '#table';
import { bold } from '#text/markup';
import { capital } from '#text/names';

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
  const call = callTo(COMMANDS.again, { entry: going.entry }, { turn, characterId: id });
  return [{ label: `Concentrate (${name})`, style: 'primary', call, reuse: 'always' }];
}

export function turn(now: FightView<Torg>, before: FightView<Torg> | undefined): Content | undefined {
  return turnCard(now, before, concentrateButton);
}
