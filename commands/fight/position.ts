import type { z } from 'zod';
import { differs } from '../../src/rules/differs.ts';
import { membersNamed } from '../../src/rules/fight/fighters.ts';
import { requireFight } from '../../src/rules/fight/turns.ts';
import type { Ruleset } from '../../src/rules/state.ts';
import { COVERS } from '../../src/rules/state.ts';
import type { ChoicesOf, GameCommand } from '../../src/table/index.ts';
import { actionCommand } from '../../src/table/index.ts';
import { bold } from '../../src/text/markup.ts';
import { Refusal } from '../../src/text/refusal.ts';
import { byNobodyNamingCast } from '../lib/aims.ts';
import { undoButton } from '../lib/buttons.ts';
import { choice, inRole, NAMES_LIMIT, text } from '../lib/options.ts';
import { several } from '../lib/suggestions.ts';
import { describePosition } from '../lib/turn-cards.ts';

const options = {
  character: inRole('cast', text('Who: names with commas, or a group', NAMES_LIMIT)).unwrap(),
  cover: choice('Their cover against shots and ranged powers', ['none', ...COVERS]),
};

export function positionCommand<R extends Ruleset>(own: z.ZodRawShape | undefined): GameCommand<R> {
  return actionCommand<typeof options, R>({
    name: 'fight position',
    description: 'Set cover or range once, for every attack and power until the fight ends',
    examples: ['/fight position character:Guard cover:light'],
    gmOnly: true,
    options: { ...options, ...own },
    suggest: { character: several('character', ({ view }) => view.fight?.members ?? []) },
    aim: byNobodyNamingCast,
    resolve(scene, { choices }) {
      const { cover, range }: ChoicesOf<typeof options> & { range?: number } = choices;
      if (cover === undefined && range === undefined)
        throw new Refusal(`Nothing was given to set. Add cover:${own ? ' or range:' : ''}.`);
      const moved = membersNamed(scene, requireFight(scene), choices.character).flatMap((who) => {
        const position = {
          cover: cover === 'none' ? undefined : (cover ?? who.position?.cover),
          range: range === 0 ? undefined : (range ?? who.position?.range),
        };
        return differs(position, who.position ?? {}) ? { ...who, position } : [];
      });
      if (moved.length === 0) throw new Refusal('That is where they are already. /status shows it.');
      for (const who of moved) scene.put(who);
    },
    tell({ known, before }, { entry }) {
      const moved = known.filter(({ id, position }) =>
        differs(position, before.known.find((one) => one.id === id)?.position),
      );
      if (moved.length === 0) return undefined;
      const lines = moved.map((who) => `${bold(who.name)} ${describePosition(who) || 'in the open'}`);
      return { card: { title: 'Positions change', tone: 'info', lines }, buttons: [undoButton(entry)] };
    },
  });
}
