import { END_ROUND, EVERYONE_RESTS, ONE_MINUTE, undoButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { openReactions, toldApart } from '#commands/lib/open-reactions';
import { formFor, NOTE_LIMIT } from '#commands/lib/options';
import { subjectOf } from '#commands/lib/phrases';
import { turnButtons } from '#commands/lib/turn-cards';
import { effectOfKind, mayAim } from '#rules/effects';
import { type Character, idsOf } from '#rules/state';
import { type Button, button, type Caller, type Form, type GameContext, PASTE_FORM, type Part, RECAP } from '#table';
import { otherActors } from './actors.ts';
import { choiceOf, type Panel, type PanelState, startAfresh } from './panel.ts';

// The choices of /act other than powers, weapons and skills.

const REACTIONS_NAMED = 3;

/** Buttons for spending a turn. A player who presses one before their turn is offered **On my turn**. */
function turnChoices({ view: { fight } }: Caller, who: Character | undefined, { turns }: Panel): Button[] {
  const member = fight?.members.find(({ id }) => id === who?.id);
  // In Alternity, a character who is felled still has their turn in that phase.
  if (!fight || !who || !member || (member.health === 'down' && !member.awaited) || member.lostTurn) return [];
  const form = formFor('note', 'Your turn', 'What do you do?', NOTE_LIMIT);
  const all = [
    ...(mayAim(who.sheet) ? [button('Aim', COMMANDS.fightDo, { what: 'aim' })] : []),
    ...(effectOfKind(who.sheet, 'dodging') ? [] : [button('Dodge', COMMANDS.fightDo, { what: 'dodge' })]),
    button('Do something else', COMMANDS.fightDo, { what: 'other' }, { form }),
    ...(member.awaited ? [button('Pass', COMMANDS.fightPass)] : []),
    ...((member.actions && turns?.(who.sheet)) || []),
  ];
  return all.map((one) => ({ ...one, call: { ...one.call, turn: fight.turn } }));
}

const ASK_FORM: Form<'skill' | 'ask'> = {
  title: 'Ask for a roll',
  fields: [
    { name: 'skill', label: 'Which skill or attribute?', required: true },
    { name: 'ask', label: 'From whom?', hint: 'the party' },
  ],
};
const ASK = button('Ask for a roll', COMMANDS.check, { ask: 'the party' }, { form: ASK_FORM });
const START_FORM = formFor('with', 'Start a fight', 'Against whom? Such as 3 guards');
export const START_FIGHT = button('Start a fight', COMMANDS.fightStart, {}, { form: START_FORM });

const BETWEEN_FIGHTS = [
  END_ROUND,
  ONE_MINUTE,
  EVERYONE_RESTS,
  button('Let time pass', COMMANDS.time, {}, { form: formFor('for', 'Let time pass', 'How long? Such as 10m or 8h') }),
  ASK,
  button('Award points', COMMANDS.award, {}, { form: formFor('amount', 'Award points', 'How many, to each hero?') }),
  button('Paste an NPC', COMMANDS.paste, { hidden: true }, { form: PASTE_FORM }),
];

function gmChoices({ view: { fight, settings } }: Caller, { otherFights }: Panel): Button[] {
  if (!fight) return [START_FIGHT, ...(otherFights?.(settings) ?? []), ...BETWEEN_FIGHTS];
  const form = formFor('character', 'Join the fight', 'Who? Such as 2 guards');
  return [
    // Once the round is played out, **Next round** is among the GM's open decisions.
    ...turnButtons(fight).filter(({ gmOnly }) => gmOnly && !fight.playedOut),
    ASK,
    button('Bring in more', COMMANDS.fightAdd, {}, { form }),
    button('End the fight', COMMANDS.fightEnd, {}, { watch: ['fight'] }),
  ];
}

/** The user's open decisions and requests, and the reactions that they can still take. */
export function pendingChoices(context: GameContext): Part {
  const decisions = context.decisions();
  const own = decisions.all.filter(({ isMine, isAsker, request }) => isMine || (isAsker && request));
  // The panel itself is the way to take a character's turn.
  const { buttons } = decisions.describe(own.filter(({ turn, characterId }) => !turn || characterId === undefined));
  // Another reaction could spend the point that a save needs, so it must not sit beside the save's own buttons.
  const atStake = buttons.flatMap(({ purpose, call }) => (purpose === 'reaction' ? [call.characterId] : []));
  const reactions = openReactions(context, buttons).map(
    (one): Button => (atStake.includes(one.call.characterId) ? { ...one, place: 'more' } : one),
  );
  // The panel has no room for another menu, so a menu's choices join **Something else**.
  const settling = buttons.map(({ menu, ...one }): Button => {
    if (menu) return { ...one, label: `${menu} (${one.label})`, place: 'more' };
    return { ...one, place: undefined, newRow: undefined };
  });
  const all = toldApart([...settling, ...reactions]);
  const urgent = all.slice(settling.length).filter(({ place }) => place === 'first');
  const labels = urgent.slice(0, REACTIONS_NAMED).map(({ label }) => label);
  const stillOpen = urgent.length > 0 ? [`You may still use ${labels.join(', ')}.`] : [];
  return { lines: [...decisions.describe(own).lines, ...stillOpen], buttons: all };
}

/** These choices do not run at once. They draw the panel again, with **Go** and **Options**. */
function verbChoices(state: PanelState, { sheet }: Character): Button[] {
  const isPsychic = state.caller.view.system.wording.powers?.isPsychic(sheet);
  return [
    ...(isPsychic ? [choiceOf('Maintain, with options', startAfresh(state, { verb: 'maintain' }))] : []),
    choiceOf('Rest, with options', startAfresh(state, { verb: 'recover' })),
    choiceOf('Resist', startAfresh(state, { verb: 'resist' })),
    choiceOf('Learn', startAfresh(state, { verb: 'learn' })),
  ];
}

export function otherChoices(context: GameContext, state: PanelState): Button[] {
  const { caller, acting, panel } = state;
  const { view, isGm } = caller;
  const [who, another] = acting;
  const actors = { characterId: who?.id, characterIds: another && idsOf(acting) };
  const steps = who && !another ? view.system.wording.nextSteps(who.sheet) : [];
  const form = formFor('text', 'To the GM', 'What do you say?', NOTE_LIMIT);
  const own = [
    ...turnChoices(caller, who, panel),
    ...steps.filter(({ purpose }) => purpose !== 'pool' && (!view.fight || purpose !== 'rest')),
    ...(another ? [] : [button('Sheet', COMMANDS.show, {}, { reuse: 'always' })]),
    ...(isGm ? [] : [button('Whisper to the GM', COMMANDS.whisper, { to: 'GM' }, { form })]),
  ];
  const last = context.undoable();
  return [
    ...(who ? own.map((one) => ({ ...one, call: { ...one.call, ...actors } })) : []),
    ...(isGm ? gmChoices(context, state.panel) : []),
    ...(who && !another ? verbChoices(state, who) : []),
    ...(last ? [{ ...undoButton(last), label: `Undo (${subjectOf(context.log.get(last).card)})` }] : []),
    RECAP,
    button('The party', COMMANDS.status, {}, { reuse: 'always' }),
    button('Rules', COMMANDS.rules, {}, { reuse: 'always' }),
    ...otherActors(state).map(({ id, name }) =>
      button(`As ${name}`, COMMANDS.act, {}, { call: { characterId: id, page: 0 }, reuse: 'always' }),
    ),
  ];
}
