// A whole game for psibot: one attribute, one roll and one secret. docs/architecture.md teaches from it.
import { z } from 'zod';
import { fightCommands } from '#commands/fight/turns';
import { fixCommand } from '#commands/history/fix';
import { aimAttack, attackWording } from '#commands/lib/attacks';
import { identityOptions, npcOptions, writingCharacter } from '#commands/lib/editing';
import { rollOptions, whole } from '#commands/lib/options';
import { turnCard } from '#commands/lib/turn-cards';
import { verbCommand } from '#commands/lib/verb-command';
import { target } from '#commands/lib/verbs';
import { ageEffects, effectSchema } from '#rules/effects';
import { startRound } from '#rules/fight/rounds';
import type { GivenMechanics } from '#rules/mechanics';
import type { Scene } from '#rules/scene';

import type { Ruleset } from '#rules/state';
import { actionCommand, type ChoicesOf, defineGame, type GivenSystem, sheetCommandOf } from '#table';

const ROUND_SECONDS = 6;
const SIDES = ['heroes', 'villains'] as const;

// 1. What is stored, and what can happen.
const sharedFields = { time: z.int(), effects: z.array(effectSchema), active: z.array(z.never()) };
const sheetSchema = z.object({ ...sharedFields, skill: z.int(), cuts: z.int() });
type Sheet = z.infer<typeof sheetSchema>;
type Lunge = { type: 'lunge'; target: number; face: number; guard: number; hit: boolean };
type Event = Lunge | { type: 'cut' } | { type: 'lapsed'; name: string };
interface Duel extends Ruleset {
  sheet: Sheet;
  event: Event;
  seenEvent: Partial<Omit<Lunge, 'type'>> & Pick<Event, 'type'>;
}

// 2. The rules. A lunge hits if a d6 and the attacker's skill beat the target's skill and 3.
function lunge(scene: Scene<Duel>, bonus = 0): void {
  const { actor, targets } = scene;
  for (const foe of targets) {
    const [face, guard] = [scene.dice(actor).roll(6, 'lunge'), foe.sheet.skill + 3];
    const hit = face + bonus + actor.sheet.skill > guard;
    scene.apply(actor, { sheet: actor.sheet, events: [{ type: 'lunge', target: foe.id, face, guard, hit }] });
    if (hit) scene.apply(foe, { sheet: { ...foe.sheet, cuts: foe.sheet.cuts + 1 }, events: [{ type: 'cut' }] });
  }
}

function passTime(sheet: Sheet, rounds: number, cuts = sheet.cuts): { sheet: Sheet; events: Event[] } {
  const result = { sheet: { ...sheet, cuts, time: sheet.time + rounds * ROUND_SECONDS }, events: [] };
  ageEffects(result, rounds);
  return result;
}

const mechanics: GivenMechanics<Duel> = {
  roundSeconds: ROUND_SECONDS,
  blank: (time) => ({ time, effects: [], active: [], skill: 1, cuts: 0 }),
  fresh: (sheet) => ({ ...sheet, cuts: 0 }),
  health: ({ cuts }) => (cuts >= 2 ? 'down' : cuts > 0 ? 'hurt' : 'unhurt'),

  advance: (sheet, rounds) => passTime(sheet, rounds),
  recover: (sheet, rounds) => passTime(sheet, rounds, 0),
  usualRest: () => 10,
  harms: ({ type }) => type === 'cut',
  verdict: (event) => (event.type === 'lunge' ? String(event.hit) : undefined),
  // The secret: `guard` would tell an NPC's skill, and is the GM's because no list has it.
  secrecy: {
    open: { lunge: ['target', 'face', 'hit'], cut: [], lapsed: ['name'] },
    contest: ({ type }) => (type === 'lunge' ? { everyone: ['target', 'hit'], owner: ['face'] } : undefined),
  },
  fight: { sides: SIDES },
};

// 3. How it reads.
const system: GivenSystem<Duel> = {
  id: 'duel',
  title: 'Duel',
  sheetSchema,

  mechanics,
  wording: {
    narrate: (events) =>
      events.flatMap(({ face, guard }) => (face ? `Rolls ${face}${guard ? ` at guard ${guard}` : ''}.` : [])),
    condition: ({ cuts }) => [`Cuts ${cuts} of 2`],
    profile: ({ skill }) => [`Skill ${skill}`],
    turn: turnCard,
  },
  form: { title: 'A duellist', fields: [{ name: 'name', label: 'Name', required: true }] },
  json: ({ time, skill, cuts }) => ({ time, skill, cuts }),
};

// 4. What a user can say.
const sheetOptions = { ...identityOptions, skill: whole('Skill with a blade', 0, 9), ...npcOptions };
const bonus = whole('Added to the roll', -9, 9);

export const duel = defineGame(system, [
  actionCommand({
    ...sheetCommandOf('duel'),
    description: 'Make a duellist',
    examples: [],
    edit: true,
    options: sheetOptions,
    ...writingCharacter<Duel, ChoicesOf<typeof sheetOptions>>((sheet, { skill = sheet.skill }) => ({
      sheet: { ...sheet, skill },
      events: [],
    })),
  }),
  verbCommand({
    name: 'attack',
    description: 'Lunge',
    examples: [],
    options: { target: target.unwrap(), bonus, ...rollOptions },
    aim: aimAttack,
    isTurn: () => true,
    resolve: (scene: Scene<Duel>, { choices }) => lunge(scene, choices.bonus),
    ...attackWording<Duel>(({ hit }) => hit && 'Hit'),
  }),
  ...fightCommands<Duel, Record<string, never>>({
    options: {},
    sides: SIDES,
    begin: (scene, fight) => startRound(scene, { ...fight, usual: [...SIDES], stages: [...SIDES] }),
  }),
  fixCommand({ bonus }, []),
]);
