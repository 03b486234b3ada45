import { byNobody } from '#commands/lib/aims';
import { gmUndoButton, undoButton } from '#commands/lib/buttons';
import { answerButton, awaitingGm } from '#commands/lib/gm-answers';
import { character, choice, inRole, rollOptions, text } from '#commands/lib/options';
import { infoCard, listOfNames, noteLines } from '#commands/lib/phrases';
import { roundCard } from '#commands/time/cards';
import { isNpc } from '#rules/state';
import { CARDS, cardNamed, cardsNamed, cardsOf, heldBy, lastDiscard, MASTER_PLAN } from '#rules/torg/cards';
import { playableCards } from '#rules/torg/deck/hands';
import { discardCard, endScene, giveCard, passCard, playCard, poolCard } from '#rules/torg/deck/plays';
import type { Torg, TorgCharacter, TorgScene } from '#rules/torg/scene';
import { actionCommand, actor, type Caller, type Content, type EntryNumber, type Seen } from '#table';
import type { Named } from '#text';
import { heldLines } from './wording.ts';

const card = text('The card').unwrap();
const options = { card, character };
const ownCards = (caller: Caller<Torg>): Named[] => heldBy(actor(caller));

function heldCard({ name, sheet }: TorgCharacter, deed: string): Content {
  return infoCard(`${name} ${deed}`, ...heldLines(sheet));
}

function movedCard(view: Seen<Torg, { card: string }>, entry: EntryNumber, verb: string, rest = ''): Content {
  const { name } = cardNamed({ sheet: view.own.before }, view.choices.card);
  return { ...heldCard(view.own.character, `${verb} ${name}${rest}`), buttons: [undoButton(entry)] };
}

export const poolCommand = actionCommand({
  name: 'deck pool',
  description: 'Move a card from your hand to your pool, once you have acted in a round',
  examples: ['/deck pool card:Action'],
  options,
  suggest: { card: (caller: Caller<Torg>) => cardsNamed(cardsOf(actor(caller)).hand) },
  resolve: (scene: TorgScene, { choices }) => poolCard(scene, choices.card),
  tell: (view, { entry }) => movedCard(view, entry, 'pools'),
});

export const playCommand = actionCommand({
  name: 'deck play',
  description: 'Play Haste, or a card for the GM to answer. The others are buttons on your rolls',
  examples: ['/deck play card:Idea'],
  options: { ...options, note: rollOptions.note },
  suggest: { card: (caller: Caller<Torg>) => playableCards(caller.view.fight, actor(caller)) },
  resolve: (scene: TorgScene, { choices }) => playCard(scene, choices.card),
  tell(view, { entry }) {
    const { character: who, before } = view.own;
    const { name, text, effect } = cardNamed({ sheet: before }, view.choices.card);
    const taken = name === MASTER_PLAN ? [`That is ${lastDiscard(view.characters)}.`] : [];
    const content = infoCard(`${who.name} plays ${name}`, ...noteLines(view.choices.note), text, ...taken);
    if (effect !== 'story') return content;
    return { ...content, buttons: [undoButton(entry), answerButton(who, entry)], opens: awaitingGm(view, who) };
  },
});

export const passCommand = actionCommand({
  name: 'deck pass',
  description: 'Give a card to another hero: from hand to hand, or in a fight from pool to pool',
  examples: ['/deck pass card:Idea to:Teo'],
  options: { card, to: inRole('target', text('The hero who gets it')).unwrap(), character },
  suggest: { card: ownCards, to: ({ view }) => view.characters.filter((one) => !isNpc(one)) },
  resolve: (scene: TorgScene, { choices }) => passCard(scene, choices.card),
  // A player cannot undo a change to another's sheet, so the other hero passes the card back instead.
  tell: (view, { entry }) => ({
    ...movedCard(view, entry, 'passes', ` to ${listOfNames(view.targets)}`),
    buttons: [gmUndoButton(entry)],
  }),
});

export const discardCommand = actionCommand({
  name: 'deck discard',
  description: 'Throw a card away. The GM can do it for anyone',
  examples: ['/deck discard card:Idea'],
  options: { ...options, from: choice('Where from, if it is in both (default: pool)', ['hand', 'pool']) },
  suggest: { card: ownCards },
  resolve: (scene: TorgScene, { choices }) => discardCard(scene, choices.card, choices.from),
  tell(view, { entry }) {
    const { owner } = view.own.character;
    if (!owner || owner === view.userId) return movedCard(view, entry, 'discards');
    return { ...movedCard(view, entry, 'loses', ' to the GM'), pings: [owner] };
  },
});

const giveCommand = actionCommand({
  name: 'deck give',
  description: 'Draw a card for a hero, or give them one from the deck or the discards',
  examples: ['/deck give character:Mara', '/deck give character:Mara card:Hero'],
  gmOnly: true,
  options: { character: character.unwrap(), card: text('The card (default: one at random)') },
  suggest: { card: () => CARDS },
  ruling: true,
  resolve: (scene: TorgScene, { choices }) => giveCard(scene, choices.card),
  tell({ own: { character: who, before } }, { entry }) {
    const old = cardsOf({ sheet: before }).hand;
    const given = cardsOf(who).hand.find((name, index) => name !== old[index]);
    return { ...heldCard(who, `gets ${given}`), buttons: [{ ...undoButton(entry), gmOnly: true }] };
  },
});

const refillCommand = actionCommand({
  name: 'deck refill',
  description: 'End a scene: every hand is drawn up to its size',
  examples: ['/deck refill'],
  gmOnly: true,
  options: {},
  aim: byNobody,
  resolve: endScene,
  tell: (view, telling) => roundCard(view, telling, 'The scene ends, and the hands are refilled'),
});

export const deckCommands = [poolCommand, playCommand, passCommand, discardCommand, giveCommand, refillCommand];
