import { byNobody } from '#commands/lib/aims';
import { rollOptions, text } from '#commands/lib/options';
import { noteLines, numeral } from '#commands/lib/phrases';
import { spans } from '#commands/lib/suggestions';
import { verbCommand } from '#commands/lib/verb-command';
import type { Rolled } from '#rules/events';
import { parseFormula } from '#rules/formula/parse';
import { rollFormula } from '#rules/formula/roll';
import { NOBODY } from '#rules/scene';
import { actor, namedOrCurrentCharacter, namesActor, rehearsalDice } from '#table';
import { clip, unlessRefused } from '#text';

function isRolled(event: { type: string }): event is Rolled {
  return event.type === 'roll';
}

const REHEARSALS = 4;

/** Tries the formula on practice dice first. A formula that always throws an error is refused before any real roll. */
function requireRollable(typed: string): void {
  const formula = parseFormula(typed);
  const rehearse = (attempt: number): Rolled[] => rollFormula(formula, rehearsalDice(attempt).begin('open'));
  for (let attempt = 1; attempt < REHEARSALS; attempt++) if (unlessRefused(() => rehearse(attempt))) return;
  rehearse(REHEARSALS);
}

export const roll = verbCommand({
  name: 'roll',
  description: 'Roll any dice, on the game’s checkable dice',
  examples: ['/roll formula:2d6+3', '/roll formula:4d6kh3 note:Strength', '/roll formula:3x d6+2 the guards’ search'],
  options: { formula: text('Such as 2d6+3, 4d6kh3 or d20!', 100).unwrap(), ...rollOptions },
  suggest: { formula: spans('d20', 'd100', '2d6', '4d6kh3') },
  aim(caller) {
    const { characterId } = caller.call;
    const who = characterId === NOBODY ? undefined : namedOrCurrentCharacter(caller);
    // A GM rolls as an NPC or as another user's character only by naming that character.
    const isAssumed = caller.isGm && who?.owner !== caller.userId && !namesActor(caller);
    return who && !isAssumed ? { actorId: actor(caller).id } : byNobody();
  },
  check: (_, { choices }) => requireRollable(choices.formula),
  resolve(scene, { choices }) {
    const events = rollFormula(parseFormula(choices.formula), scene.dice(scene.actor));
    scene.apply(scene.actor, { sheet: scene.actor.sheet, events });
  },
  headline({ own: { character, events } }) {
    const rolls = events.filter(isRolled);
    const totals = rolls.map(({ total }) => numeral(total)).join(', ');
    const whose = character.id === NOBODY ? 'a roll of' : `${character.name} rolls`;
    return { title: `${clip(totals, 80)}: ${whose} ${rolls[0]?.formula}`, tone: 'info' };
  },
  remarks: ({ own }) => noteLines(own.events.filter(isRolled)[0]?.note),
  repeatable: () => true,
  repeats: true,
  usesNoSheet: true,
  noNextSteps: true,
});
