// Private messages, over a mind link or to and from the GM. The public card says only who spoke to whom.

import { readButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { answerButton, awaitingGm, dismissButton, WHISPER } from '#commands/lib/gm-answers';
import { character, entry, flag, formFor, inRole, NOTE_LIMIT, text } from '#commands/lib/options';
import { infoCard } from '#commands/lib/phrases';
import { plain } from '#commands/lib/suggestions';
import { NOBODY, type Scene } from '#rules/scene';
import { aimedAt, type Character } from '#rules/state';
import {
  type ActionView,
  actionCommand,
  actor,
  type CardContext,
  type Content,
  type EntryNumber,
  gameCommand,
  namedOrCurrentCharacter,
  passesForGm,
  Question,
  targetsIn,
} from '#table';
import { lookUp, type Named, Refusal, speech } from '#text';

const GM = 'GM';
const words = inRole('words', text('What is said', NOTE_LIMIT)).unwrap();

/** A link that was made in secret does not count, since the whisper's public card would reveal it. */
function hasLinkTo({ mechanics }: Scene, from: Character, to: Character): boolean {
  const links = from.sheet.active.filter((power) => mechanics.link?.is(power, from.sheet) && !power.covert);
  return links.some((power) => aimedAt(power).includes(to.id));
}

/** An imported or restored character may be named “GM”. Such a name is labelled, so that it cannot pass for the GM. */
function nameOf({ name }: Named): string {
  return passesForGm(name) ? `The character “${name}”` : name;
}

function whisperCard(view: ActionView, { entry }: CardContext, verb: string, about?: EntryNumber): Content | undefined {
  const { actor, gms, secret } = view;
  const [target] = view.targets;
  if (secret || (!view.action && !target?.sheet)) return undefined;
  const isFromGm = actor?.id === NOBODY;
  const speaker = actor ? nameOf(actor) : 'An unseen mind';
  const title = `${isFromGm ? 'The GM' : speaker} ${verb} ${target ? nameOf(target) : 'the GM'}`;
  const forGm = !target?.owner && actor?.owner && !isFromGm;
  const earlierWhispers =
    target?.owner && isFromGm ? { kind: WHISPER, characterIds: [target.id], sealed: true } : undefined;
  return {
    card: { title, tone: 'info', lines: [] },
    buttons: [readButton(entry), ...(forGm ? [answerButton(actor, entry)] : [])],
    opens: forGm ? awaitingGm(view, actor) : undefined,
    settles: about ? { kind: WHISPER, entry: about } : earlierWhispers,
    pings: target?.owner ? [target.owner] : gms,
  };
}

export const whisper = actionCommand({
  ...COMMANDS.whisper,
  description: 'Say something to the GM, or to a mind that yours is linked to',
  examples: ['/whisper to:GM text:I pocket the key'],
  isSealed: () => true,
  options: { to: inRole('recipient', text('GM, or a character')).unwrap(), text: words, character },
  suggest: { to: ({ view }) => [...plain(GM), ...view.known] },
  aim(caller, choices) {
    const { view, isGm, userId } = caller;
    const { characterId, targetId } = caller.call;
    const toGm = /^(the )?(gm|dm|game ?master)$/i.test(choices.to);
    // A /fix supplies the original target's id, which still works if the character has been renamed.
    const target =
      view.known.find(({ id }) => id === targetId) ??
      (toGm ? undefined : lookUp(view.known, choices.to, { what: 'character here', advice: 'to:GM reaches the GM.' }));
    const unnamed = isGm && choices.character === undefined && characterId === undefined;
    if (characterId === NOBODY && !target) throw new Refusal('That is the GM’s own whisper. Name a character in to:.');
    const asGm = target && (characterId === NOBODY || (unnamed && namedOrCurrentCharacter(caller)?.owner !== userId));
    const actorId = asGm ? NOBODY : actor(caller).id;
    if (target?.id === actorId) throw new Refusal('That is the one who whispers. Name someone else in to:.');
    return { actorId, targetIds: target ? [target.id] : [] };
  },
  resolve(scene, { userId }) {
    const from = scene.actor;
    const [to] = scene.targets;
    if (!to || from.id === NOBODY || hasLinkTo(scene, from, to) || hasLinkTo(scene, to, from)) return;
    const link = scene.mechanics.link?.name ?? 'link';
    const advice = '/activate one in the open, with target:, or whisper to:GM.';
    if (!scene.read('gms').includes(userId))
      throw new Refusal(`${from.name} knows of no running ${link} between them and ${to.name}. ${advice}`);
  },
  tell: (view, telling) => whisperCard(view, telling, 'whispers to'),
  tellPartly: (view, telling) => whisperCard(view, telling, 'whispers to'),
});

export const answerCommand = actionCommand({
  ...COMMANDS.answer,
  gmOnly: true,
  isSealed: () => true,
  options: { text: words.optional(), about: entry },
  aim(caller, choices) {
    const { call } = caller;
    const form = formFor('text' satisfies keyof typeof choices, 'Answer', 'What they learn', NOTE_LIMIT);
    const write = { label: 'Write', style: 'primary', call, form } as const;
    if (choices.text === undefined) throw new Question('Write what they learn.', [write], { opensForm: true });
    return { actorId: NOBODY, targetIds: targetsIn(call) ?? [actor(caller).id] };
  },
  resolve: () => undefined,
  tell: (view, telling) => whisperCard(view, telling, 'answers', view.choices.about),
});

export const dismiss = gameCommand({
  ...COMMANDS.dismiss,
  gmOnly: true,
  options: { entry: entry.unwrap(), all: flag('Every entry up to that one') },
  run(context, { entry, all }) {
    const title = `${all ? 'Everything up to entry' : 'Entry'} ${entry} needs no answer`;
    const settles = all ? { kind: WHISPER, upTo: entry } : { kind: WHISPER, entry };
    return context.note({ ...infoCard(title), settles }, 'gm');
  },
});

export const read = gameCommand({
  ...COMMANDS.read,
  options: { entry: entry.unwrap() },
  run(context, options) {
    const { number, card, text } = context.log.read(options.entry);
    const opened = context.decisions().openedBy(number);
    const sender = opened.find(({ isMine }) => isMine)?.who;
    return {
      card: { title: card.title, tone: 'info', lines: [speech(text)], footer: `entry ${number}` },
      buttons: sender && [answerButton(sender, number), dismissButton('Dismiss', { entry: number })],
    };
  },
});
