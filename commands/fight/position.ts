import type { z } from 'zod';
import { byNobodyNamingCast } from '#commands/lib/aims';
import { undoButton } from '#commands/lib/buttons';
import { choice, inRole, NAMES_LIMIT, text } from '#commands/lib/options';
import { fighters } from '#commands/lib/suggestions';
import { describePosition } from '#commands/lib/turn-cards';
import { differs } from '#rules/differs';
import { membersNamed } from '#rules/fight/fighters';
import { requireFight } from '#rules/fight/turns';
import { COVERS, type Ruleset } from '#rules/state';
import { actionCommand, type GameCommand } from '#table';
import { bold, Refusal } from '#text';

const options = {
  character: inRole('cast', text('Who: names with commas, or a group', NAMES_LIMIT)).unwrap(),
  cover: choice('Their cover against shots and ranged powers', ['none', ...COVERS]),
};

/** A game adds this option if distance affects its attacks. */
export type RangeOption = { range: z.ZodOptional<z.ZodInt> };
type Shape = typeof options & RangeOption;

export function positionCommand<R extends Ruleset>(own: RangeOption | undefined): GameCommand<R> {
  return actionCommand<Shape, R>({
    name: 'fight position',
    description: 'Set cover or range once, for every attack and power until the fight ends',
    examples: ['/fight position character:Guard cover:light'],
    gmOnly: true,
    options: { ...options, ...own } as Shape,
    suggest: { character: fighters },
    aim: byNobodyNamingCast,
    resolve(scene, { choices }) {
      const { cover, range } = choices;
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
