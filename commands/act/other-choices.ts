import { rollsAsked } from '#commands/character/ask';
import { COMMANDS } from '#commands/lib/declarations';
import { NOTE_LIMIT } from '#commands/lib/options';
import { inPlayFirst } from '#commands/lib/suggestions';
import { turnButtons } from '#commands/lib/turn-cards';
import { awaitedOf } from '#commands/lib/turn-checks';
import { openReactions } from '#commands/post/recap';
import { END_ROUND, EVERYONE_RESTS, ONE_MINUTE } from '#commands/time/cards';
import { effectOfKind } from '#rules/effects';
import { type Character, isNpc } from '#rules/state';
import { type Button, button, type Caller, callTo, type Form, type GameContext, playable } from '#table';
import { choiceOf } from './menus.ts';

// All that /act offers beside a power, a weapon and a skill. Each is done as soon as it is picked.

/** The extras of a button that first asks for one option in a form. */
function asking<Name extends string>(
  title: string,
  name: Name,
  label: string,
  paragraph?: number,
): { form: Form<Name> } {
  return { form: { title, fields: [{ name, label, required: true, paragraph }] } };
}

/** What a turn can be spent on. One who is not awaited is asked whether to keep it for their turn. */
function turnChoices({ view: { fight } }: Caller, who: Character | undefined, own: readonly Button[]): Button[] {
  const member = fight?.members.find(({ id }) => id === who?.id);
  if (!fight || !who || !member || member.health === 'down' || member.lostTurn) return [];
  const all = [
    ...(effectOfKind(who.sheet, 'aiming') ? [] : [button('Aim', COMMANDS.fightDo, { what: 'aim' })]),
    ...(effectOfKind(who.sheet, 'dodging') ? [] : [button('Dodge', COMMANDS.fightDo, { what: 'dodge' })]),
    button(
      'Do something else',
      COMMANDS.fightDo,
      { what: 'other' },
      asking('Your turn', 'note', 'What do you do?', NOTE_LIMIT),
    ),
    ...(member.awaited ? [button('Pass', COMMANDS.fightPass)] : []),
    ...(member.actions ? own : []),
  ];
  return all.map((one) => ({ ...one, call: { ...one.call, turn: fight.turn } }));
}

function gmChoices({ view: { fight } }: Caller): Button[] {
  if (fight)
    return [
      ...turnButtons(fight).filter(({ gmOnly }) => gmOnly),
      button('Bring in more', COMMANDS.fightAdd, {}, asking('Join the fight', 'character', 'Who? Such as 2 guards')),
      button('End the fight', COMMANDS.fightEnd, {}, { watch: ['fight'] }),
    ];
  const form = asking('Start a fight', 'with', 'Against whom? Such as 3 guards');
  return [button('Start a fight', COMMANDS.fightStart, {}, form), END_ROUND, ONE_MINUTE, EVERYONE_RESTS];
}

/** What cannot wait: rolls that the GM has asked for, and open reactions. */
export function pendingChoices(context: GameContext): Button[] {
  const own = playable(context).filter((one) => one.owner === context.userId || isNpc(one));
  return [...rollsAsked(context, own).map((asked) => asked.button), ...openReactions(context, own)];
}

/** `turns` are the game's own ways to spend one. */
export function otherChoices(context: Caller, acting: readonly Character[], turns: readonly Button[] = []): Button[] {
  const { view, isGm } = context;
  const [who, another] = acting;
  const ids = acting.map(({ id }) => id);
  const forThem = (one: Button): Button => ({
    ...one,
    call: { ...one.call, characterId: who?.id, characterIds: another && ids },
  });
  const steps = who && !another ? view.system.wording.nextSteps(who.sheet) : [];
  const whisper = button(
    'Whisper to the GM',
    COMMANDS.whisper,
    { to: 'GM' },
    asking('To the GM', 'text', 'What do you say?', NOTE_LIMIT),
  );
  const own = [
    ...turnChoices(context, who, turns),
    ...steps.filter(({ purpose }) => !view.fight || purpose !== 'rest'),
    ...(another ? [] : [button('Sheet', COMMANDS.show, {}, { reuse: 'always' })]),
    ...(isGm ? [] : [whisper]),
  ];
  const awaited = awaitedOf(context).map(({ id }) => id);
  const others = inPlayFirst(view, playable(context))
    .filter(
      ({ id }) =>
        (another || !ids.includes(id)) &&
        (!view.fight || view.fight.apart?.includes(id) || view.fight.members.some((member) => member.id === id)),
    )
    .toSorted((a, b) => Number(awaited.includes(b.id)) - Number(awaited.includes(a.id)));
  return [
    ...(who ? own.map(forThem) : []),
    ...(isGm ? gmChoices(context) : []),
    button('Recap', COMMANDS.recap, {}, { reuse: 'always' }),
    button('The party', COMMANDS.status, {}, { reuse: 'always' }),
    ...others.map(({ id, name }) => choiceOf(`As ${name}`, callTo(COMMANDS.act, {}, { characterId: id, page: 0 }))),
  ];
}
