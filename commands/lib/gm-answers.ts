// The buttons with which the GM answers a whisper, or tells a result.

import { NOBODY } from '#rules/scene';
import type { Character } from '#rules/state';
import { type Button, button, callTo, type EntryNumber, type Known, type Opening, type View } from '#table';
import { COMMANDS, type DismissOptions } from './declarations.ts';

/** The kind of decision that waits for such an answer. */
export const WHISPER = 'whisper';

export function answerButton({ id }: { id: number }, about: EntryNumber, label = 'Answer'): Button {
  const call = callTo(COMMANDS.answer, { about }, { characterId: id });
  return { label, call, gmOnly: true, reuse: 'always', place: 'more' };
}

export function dismissButton(label: string, options: Partial<DismissOptions>): Button {
  return button(label, COMMANDS.dismiss, options, { gmOnly: true });
}

/** Makes the character wait for the GM's answer. A GM's own characters never wait. */
export function awaitingGm({ gms }: View, who: Known | Character | undefined): Opening | undefined {
  const waits = who?.owner && who.id !== NOBODY && !gms.includes(who.owner);
  return waits ? { kind: WHISPER, characterId: who.id } : undefined;
}
