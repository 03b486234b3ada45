// The shared parts of the commands that edit a sheet. Each game supplies its own fields.

import { rejoined } from '#rules/acting';
import type { ResultOf } from '#rules/mechanics';
import type { Scene } from '#rules/scene';
import { type Character, characterKey, firstIdIn, isHidden, isNpc, type Options, type Ruleset } from '#rules/state';
import {
  type Action,
  type ActionView,
  type Aim,
  actor,
  type Button,
  button,
  type Call,
  type Caller,
  type ChoicesOf,
  type Content,
  given,
  isGmsOwnBeforePlayers,
  namedOrCurrentCharacter,
  omit,
  playable,
  Question,
  requireFreeName,
  requireNotGmName,
  requirePlayable,
  type Seen,
  Stale,
  sections,
  sheetCommandOf,
  targetsOf,
  typedWithout,
  withOptions,
} from '#table';
import { mention, type Named, namedOrPrepared, Refusal, speltAs, startingWith, withWords } from '#text';
import { buttonsForCharacter, confirmation, reactionButtons, undoButton } from './buttons.ts';
import { character, flag, inRole, newName, text } from './options.ts';
import { infoCard, noteLines } from './phrases.ts';
import { arrivalCard, doubtAbout, meantButtons, pickMenus, sheetCard } from './sheets.ts';
import { eventsOf, stateLines } from './state-lines.ts';

type Behaviour<R extends Ruleset, Choices> = Pick<Action<R, Choices>, 'aim' | 'resolve' | 'tell' | 'tellPartly'>;

function changesGiven(fields: object): string[] {
  const changes = Object.entries(given(fields));
  return changes.length > 0 ? [`Set ${changes.map(([name, value]) => `${name}:${value}`).join(', ')}.`] : [];
}

export const identityOptions = {
  name: inRole('sheet', newName('A new character’s name, or whose sheet to change (default: your current character)')),
};
export const npcOptions = {
  npc: flag('GM: an NPC, whose numbers and powers only the GM sees'),
  hidden: flag('GM: an NPC whose name, too, is kept from the players'),
};

/**
 * An unknown name creates a character, so ask about near misses. Otherwise a GM who mistyped an NPC's name would post
 * that NPC's stats on a new, public sheet.
 */
function askIfMeant(caller: Caller, name: string, npc: boolean | undefined): void {
  const npcs = npc ? [] : playable(caller).filter(isNpc);
  const near = [speltAs(playable(caller), name), ...withWords(npcs, name), ...startingWith(npcs, name.slice(0, 4))];
  const alike = near.find((one) => one !== undefined);
  if (!alike) return;
  const call = { ...withOptions<Identity>(caller.call, { name: alike.name }), characterId: alike.id };
  throw new Question(`Did you mean ${alike.name}? Nothing has changed yet.`, [
    { label: `Change (${alike.name})`, style: 'primary', call, reuse: 'settles', watch: [characterKey(alike.id)] },
    confirmation('Make a new one', caller, { style: undefined, reuse: 'settles' }),
  ]);
}

export type Whose = ChoicesOf<typeof npcOptions>;
type Identity = ChoicesOf<typeof identityOptions> & Whose;

/** An unknown name makes a new character. A command with its own preview sets `asks` to false, to skip questions. */
export function aimSheet(caller: Caller, { name, npc, hidden }: Identity & Named, asks = true): Aim {
  const { view, call } = caller;
  const old = call.characterId === undefined ? namedOrPrepared(view.known, name) : actor(caller);
  if (old && call.confirmed && call.characterId === undefined)
    throw new Stale(
      `That button is stale: it was to make a new character, and the name ${old.name} has since been taken. Use the command again.`,
    );
  if (old) requirePlayable(caller, old);
  else requireNotGmName(name);
  if (hidden && npc === false) throw new Refusal('Only an NPC can be hidden. Leave out hidden: or npc:.');
  if ((hidden || npc) && !caller.isGm) throw new Refusal('Only a GM can make an NPC. Leave out npc: and hidden:.');
  if (old?.owner && old.owner !== caller.userId && (hidden || npc) && !call.confirmed && asks)
    throw new Question(
      `${old.name} is played by ${mention(old.owner)}. For a new NPC, pick another name. Or take ${old.name} from them, with these changes?`,
      [confirmation('Make an NPC', { call: { ...call, characterId: old.id } }, { watch: [characterKey(old.id)] })],
    );
  if (!old && !call.confirmed && asks) askIfMeant(caller, name, npc || hidden);
  return { actorId: old?.id ?? firstIdIn(caller.number) };
}

/** Whether a GM is making a new character without saying if it is an NPC. */
export function mayBeNpc({ isGm, number }: Caller, actorId: number, { npc, hidden }: Whose): boolean {
  return isGm && npc === undefined && !hidden && actorId >= firstIdIn(number);
}

/** Whether nobody but this GM has a character yet. */
export function isPreparing({ view, userId }: Caller): boolean {
  return isGmsOwnBeforePlayers(view, userId, []);
}

/** A GM who makes a character before any player has one is probably preparing NPCs, so offer **Save as an NPC**. */
function offeringNpc(view: Seen<Ruleset, unknown>, content: Content): Content {
  const who = view.own.character;
  if (!isGmsOwnBeforePlayers(view, view.userId, [who])) return content;
  const whose = `${who.name} is your own character, so any player who joins can read this sheet.`;
  const command = sheetCommandOf(view.system.id);
  const asNpc = button('Save as an NPC', command, { name: who.name, hidden: true }, { gmOnly: true });
  const card = { ...content.card, lines: sections([whose], content.card.lines) };
  return { ...content, card, buttons: [...(content.buttons ?? []), ...buttonsForCharacter(who, [asNpc])] };
}

/** A button that confirms the call and says whether the new character is an NPC. */
export function ownerButton(label: string, call: Call, whose: Partial<Identity>, style?: Button['style']): Button {
  return confirmation(label, { call: withOptions<Identity>(call, whose) }, { style, reuse: 'settles' });
}

/** The card of a sheet that has been made or changed. `lead` opens the card of a new one. */
export function writtenSheetCard(view: Seen<Ruleset, unknown>, fields: Whose, lead: string[] = []): Content {
  const { character: who, events } = view.own;
  const old = view.before.known.find(({ id }) => id === who.id);
  const title = old && !isNpc(old) && isNpc(who) ? `${who.name} is now an NPC` : `${who.name}’s sheet is updated`;
  const gone = view.before.known.filter(({ id }) => !view.known.some((one) => one.id === id));
  const changes = [
    ...gone.map(({ name }) => `The new sheet of ${name} is taken back.`),
    ...changesGiven(fields),
    ...view.system.wording.narrate(events),
  ];
  const content = old ? sheetCard(view, who, title, changes) : arrivalCard(view, who, lead);
  return fields.npc === false ? content : offeringNpc(view, content);
}

/** Makes the character with this id, or changes it. */
export function writeCharacter<R extends Ruleset>(
  scene: Scene<R>,
  id: number,
  userId: string,
  choices: Identity,
  revise: (sheet: R['sheet']) => ResultOf<R>,
): void {
  const { name = '', hidden } = choices;
  const blank = (): R['sheet'] => scene.mechanics.blank(scene.read('clock'));
  const base: Character<R> = scene.find(id) ?? { id, name, owner: userId, away: false, sheet: blank() };
  const npc = hidden || choices.npc;
  const player = npc === false ? (base.owner ?? userId) : base.owner;
  // `fullPools` holds the points that copies of this NPC start with. Forget an old number if this edit sets a new one.
  const keptPools = Object.entries(base.fullPools ?? {}).filter(([pool]) => !(pool in choices));
  const fullPools = keptPools.length > 0 ? Object.fromEntries(keptPools) : undefined;
  scene.apply({ ...base, ...given({ hidden }), owner: npc ? null : player, fullPools }, revise(base.sheet));
}

export function writingCharacter<R extends Ruleset, Choices extends Identity>(
  revise: (sheet: R['sheet'], choices: Choices, scene: Scene<R>) => ResultOf<R>,
): Behaviour<R, Choices> {
  return {
    aim(caller, choices) {
      const current = choices.name === undefined ? namedOrCurrentCharacter(caller) : undefined;
      const name = choices.name ?? current?.name;
      if (name === undefined)
        throw new Refusal('You have no current character to change. Add name: to make one, or to say whose.');
      // **I meant** has the sheet that was made by mistake as its target.
      const targetIds = targetsOf(caller).map((one) => requirePlayable(caller, one).id);
      const aim = { ...aimSheet(caller, { ...choices, name }), targetIds, options: { name } };
      if (!mayBeNpc(caller, aim.actorId, choices) || isPreparing(caller)) return aim;
      const question = `Is ${name} an NPC, whose numbers only you see, or your own character, whose sheet is posted? npc: says so in the command.`;
      throw new Question(question, [
        ownerButton('NPC', caller.call, { npc: true }, 'primary'),
        ownerButton('Hidden NPC', caller.call, { hidden: true }),
        ownerButton('Make it mine', caller.call, { npc: false }),
      ]);
    },
    resolve(scene, { actorId, userId, choices }) {
      if (scene.targets.length > 0) scene.remove(scene.targets);
      writeCharacter(scene, actorId, userId, choices, (sheet) => revise(sheet, choices, scene));
    },
    tell(view, { entry }) {
      const { id, name } = view.own.character;
      const { name: _, ...fields } = view.choices;
      const others = view.before.known.filter((one) => !isHidden(one));
      const doubt = view.before.known.some((one) => one.id === id) ? [] : doubtAbout('character', name, others, '');
      const { buttons = [], ...content } = writtenSheetCard(view, fields, doubt);
      if (doubt.length === 0) return { ...content, buttons };
      const own = others.filter(({ owner }) => owner === view.userId || view.gms.includes(view.userId));
      const options = omit(given(fields) as Options, ...Object.keys(npcOptions));
      const call = { command: sheetCommandOf(view.system.id).name, options, targetId: id };
      const untilUsed = { watch: [characterKey(id)], watchFrom: entry + 1 };
      const meant = meantButtons(name, own, call).map((one) => ({ ...one, ...untilUsed }));
      return { ...content, buttons: [...meant, ...buttons, undoButton(entry)] };
    },
  };
}

export const adjustOptions = {
  character,
  away: flag('Away, so that /time leaves them alone'),
  rename: newName('A new name'),
  reason: inRole('note', text('Why, for the log', 200)),
};

function renaming({ actor: who, before }: ActionView): string | undefined {
  const old = before.known.find(({ id }) => id === who?.id);
  return who && old && old.name !== who.name ? `${old.name} is now ${who.name}` : undefined;
}

export function adjustingSheet<R extends Ruleset, Choices extends ChoicesOf<typeof adjustOptions>>(
  adjust: (who: Character<R>, choices: Choices, scene: Scene<R>) => ResultOf<R>,
): Behaviour<R, Choices> {
  return {
    aim(caller, choices) {
      const { id } = actor(caller);
      const advice = 'Add the option to set; /help command:character adjust lists them.';
      if (changesGiven(typedWithout(caller, 'actor', 'note', 'dice')).length === 0)
        throw new Refusal(`Nothing was given to change. ${advice}`);
      if (choices.rename) requireFreeName(caller, choices.rename, id);
      return { actorId: id };
    },
    resolve(scene, { choices }) {
      const { away, rename } = choices;
      const who = away === false ? rejoined(scene) : scene.actor;
      const renamed = rename && { name: rename, givenName: undefined };
      scene.apply({ ...who, ...renamed, away: away ?? who.away }, adjust(who, choices, scene));
    },
    tell(view, telling) {
      const { own } = view;
      const { character: _, reason, ...fields } = view.choices;
      const { id, name, away, sheet } = own.character;
      const wasAway = view.before.characters.find((one) => one.id === id)?.away;
      const presence = away ? 'away' : 'back';
      const title = renaming(view) ?? `${name} is ${away === wasAway ? 'adjusted' : presence}`;
      const story = [...noteLines(reason), ...changesGiven(fields), ...view.system.wording.narrate(own.events)];
      const [was, now] = [own.before, sheet].map((one) => view.system.wording.profile(one, view.settings));
      const revised = now?.filter((line) => !was?.includes(line)) ?? [];
      const picks = revised.length > 0 ? pickMenus(view, own.character) : [];
      return {
        card: { title, tone: 'info', lines: sections(story, revised, stateLines(view, sheet, own.before)) },
        events: eventsOf([own]),
        buttons: [...reactionButtons(view, telling, id), undoButton(telling.entry), ...picks],
      };
    },
    tellPartly(view) {
      const title = renaming(view);
      return title === undefined ? undefined : infoCard(title);
    },
  };
}
