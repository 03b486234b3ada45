// The reactions that a user can still take. Those that save nobody wait for no one, so they are not open decisions.

import { differs } from '#rules/differs';
import { idsOf, isNpc } from '#rules/state';
import { type Button, type Card, type GameContext, optionsIn, playable } from '#table';
import { reactionButton } from './buttons.ts';
import { COMMANDS } from './declarations.ts';
import { subjectOf } from './phrases.ts';

const ENTRIES_WEIGHED = 30;

/** The words in a reaction's brackets. `name` is who reacts, and is left out unless the user could be in doubt. */
export function reactionTo(card: Card | undefined, name: string, isNamed: boolean): string {
  const subject = card ? subjectOf(card) : 'the hit';
  if (!isNamed) return subject.startsWith(`${name}’s `) ? `your ${subject.slice(name.length + 3)}` : subject;
  return subject.startsWith(name) ? subject : `${name}, ${subject}`;
}

/** Numbers the buttons that have one label but are about different entries, oldest first. */
export function toldApart(buttons: readonly Button[]): Button[] {
  const entryOf = ({ call }: Button): number => optionsIn(COMMANDS.react, call).entry ?? 0;
  return buttons.map((one) => {
    const entries = new Set(buttons.filter(({ label }) => label === one.label).map(entryOf));
    const place = [...entries].filter((entry) => entry <= entryOf(one)).length;
    return entries.size > 1 ? { ...one, label: one.label.replace(/\)$/, `, no. ${place})`) } : one;
  });
}

/** Leaves out the buttons in `shown`. To save room, only the newest roll that could be improved has buttons for it. */
export function openReactions(context: GameContext, shown: readonly Button[]): Button[] {
  const own = playable(context).filter((one) => one.owner === context.userId || isNpc(one));
  const ids = idsOf(own);
  const mayHelp = own.some(({ sheet }) => context.view.system.mechanics.canHelp?.(sheet));
  const rollers = mayHelp ? idsOf(context.view.characters) : ids;
  const numbers = own.length > 0 ? context.log.withinReactionTime(rollers, ENTRIES_WEIGHED) : [];
  const all = numbers
    .flatMap((entry) => context.openReactions(entry).map((reaction) => ({ entry, ...reaction })))
    .filter(({ characterId, under }) => ids.includes(characterId) && !under)
    .filter(({ offered, could }) => offered || could === 'remedy' || could === 'overrule');
  const urgent = all.filter(({ could }) => could !== 'improve');
  const improvements = all.filter(({ could }) => could === 'improve');
  const newest = improvements.filter(({ entry }) => entry === improvements[0]?.entry);
  const buttons = [...urgent, ...newest].map(({ entry, ...reaction }) => {
    const name = own.find(({ id }) => id === reaction.characterId)?.name ?? '';
    const { realDice, card } = context.log.get(entry);
    const about = reactionTo(card, name, context.isGm || own.length > 1);
    // A roll from before the fight is old news, so its reactions do not take up the panel's buttons.
    const rare = reaction.rare || entry < (context.view.fight?.entry ?? 0);
    return reactionButton({ ...reaction, rare }, { entry, realDice }, about);
  });
  return buttons.filter(({ call }) => shown.every((one) => differs(one.call, call)));
}
