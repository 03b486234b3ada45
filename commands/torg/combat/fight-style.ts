import { startRound } from '../../../src/rules/fight/rounds.ts';
import { SIDES } from '../../../src/rules/torg/combat/fight-rules.ts';
import type { Torg, TorgScene } from '../../../src/rules/torg/scene.ts';
import { concentrating } from '../../../src/rules/torg/sheet.ts';
import type { Button, Content, FightView, Known } from '../../../src/table/index.ts';
import { fightCommands } from '../../fight/turns.ts';
import { choice } from '../../lib/options.ts';
import { turnCard } from '../../lib/turn-cards.ts';

export const fights = fightCommands({
  options: {
    scene: choice('Heroes go first in a standard scene (the default), and villains in a dramatic one', [
      'standard',
      'dramatic',
    ]),
    first: choice('The side that goes first in that round', SIDES),
  },
  sides: SIDES,
  begin(scene: TorgScene, fight, choices) {
    const usual = choices.scene === 'dramatic' ? SIDES.toReversed() : [...SIDES];
    startRound(scene, { ...fight, usual, stages: usual }, choices.first);
  },
});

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
