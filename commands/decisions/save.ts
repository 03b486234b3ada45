// A hit or a strain has felled a character, and a reaction that they can pay for could change that.

import { z } from 'zod';
import { reactionButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { reactionTo } from '#commands/lib/open-reactions';
import { entry } from '#commands/lib/options';
import { groupedNames } from '#commands/lib/turn-cards';
import { effectOfKind } from '#rules/effects';
import { canSpend } from '#rules/mechanics';
import { isInFight } from '#rules/order-of-play';
import type { Offered } from '#rules/scene';
import { type Character, isNpc, type Options } from '#rules/state';
import {
  type ActionView,
  type Button,
  button,
  type Change,
  type Decision,
  type DecisionKind,
  gameCommand,
  joinParts,
  type Part,
  putFirst,
  type Reading,
  type Shown,
  type Situation,
  Stale,
} from '#table';
import { bold, channelMention, Refusal } from '#text';

const word = z.string().max(80);
const reactionSchema = z.object({ label: word, kind: word, draws: z.boolean().optional(), spends: word.optional() });
const MOST_REACTIONS = 10;
const details = z.object({ reactions: z.array(reactionSchema).max(MOST_REACTIONS) });
type Details = z.infer<typeof details>;
type Save = Decision<Details>;

const SAVE = 'save';
const WOUNDED = 'is wounded';
const LOST_TURN = 'has lost a turn';
const OR = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** The ways in which a character is down, worst first. */
function perilsOf(mechanics: Situation['mechanics'], settings: Options, who: Character): string[] {
  const perils = {
    'is dead': mechanics.isDead(who.sheet),
    'is dying': mechanics.risksDeath?.(who, Infinity, true, settings),
    'is unconscious': mechanics.health(who.sheet) === 'down',
  };
  return Object.entries(perils).flatMap(([peril, applies]) => (applies ? peril : []));
}

function isDown({ mechanics, state: { characters, settings } }: Situation, id: number | undefined): boolean {
  return characters.some((who) => who.id === id && perilsOf(mechanics, settings, who).length > 0);
}

/** The worst thing that the action did to a character. A wound or a lost turn counts only for an NPC. */
function harmIn({ system, settings }: ActionView, { character, before, events }: Change): string | undefined {
  const { mechanics } = system;
  if (!events.some(mechanics.harms)) return undefined;
  const already = perilsOf(mechanics, settings, { ...character, sheet: before });
  const peril = perilsOf(mechanics, settings, character).find((one) => !already.includes(one));
  if (peril || !isNpc(character) || mechanics.isDead(before)) return peril;
  if (mechanics.wounds(character.sheet) > mechanics.wounds(before)) return WOUNDED;
  return effectOfKind(character.sheet, 'lost-turn') && !effectOfKind(before, 'lost-turn') ? LOST_TURN : undefined;
}

/**
 * A reaction that needs a real card is left out, as the bot cannot tell who holds one. So is an NPC's Defend, which
 * every fallen guard has. After a secret roll, players are not told which reactions would help.
 */
function savingReactions({ reactions, secret }: ActionView, who: Character): Offered[] {
  const helpful = isNpc(who) ? ['remedy', 'rescue'] : ['remedy', 'rescue', 'defend'];
  const couldSave = ({ could, spends, draws }: Offered): boolean =>
    secret ? Boolean(spends || draws) : helpful.includes(could);
  return reactions.filter((one) => one.characterId === who.id && !one.rare && !one.under && couldSave(one));
}

/** The reactions that the character still has the time and the points for. */
function affordable({ mechanics, state }: Situation, { characterId, until = 0, details }: Save): Details['reactions'] {
  const who = state.characters.find(({ id }) => id === characterId);
  if (!who || !details || state.clock > until) return [];
  return details.reactions.filter(({ spends }) =>
    canSpend(mechanics, who.sheet, spends, isInFight(state.fight, who.id)),
  );
}

function labelsOf({ details }: Save, style = (label: string): string => label): string {
  return OR.format([...new Set(details?.reactions.map(({ label }) => style(label)))]);
}

function takeHitButton({ entry, characterId }: Save, name: string | undefined): Button {
  const label = 'Take the hit';
  const extras = { call: { characterId }, sharedLabel: label, reuse: 'always' } as const;
  return button(name ? `${label} (${name})` : label, COMMANDS.takeHit, { entry }, extras);
}

function describeOne(save: Shown<Details>, { latest, latestNumber, isGm }: Reading, isOnly: boolean): Part {
  const { who, outcome, elsewhere: thread, isMine, maySettle, characterId } = save;
  const name = who?.name ?? 'Someone';
  const where = thread ? ` It happened in ${channelMention(thread)}.` : '';
  const lines = [`${name} ${outcome}, but ${labelsOf(save, bold)} could still change that.${where}`];
  if (!maySettle) return { lines, buttons: [] };
  const isNamed = isGm || !isOnly;
  const { card, realDice = false } = latest(save.entry) ?? {};
  const telling = { entry: latestNumber(save.entry), realDice };
  const suffix = reactionTo(card, name, isNamed);
  // The GM can take the hit for a player, but is not offered the spending of their points.
  const reactions = isMine || !isGm ? (save.details?.reactions ?? []) : [];
  const buttons = [
    ...reactions.map((one) => reactionButton({ ...one, characterId, on: '', could: 'remedy' }, telling, suffix)),
    takeHitButton(save, isNamed ? name : undefined),
  ];
  return { lines, buttons: buttons.map((one) => ({ ...one, call: { ...one.call, thread } })) };
}

export const save: DecisionKind<Details> = {
  name: SAVE,
  details,
  openedBy: (gm, players) =>
    gm.changes.flatMap((change) => {
      const { character: who } = change;
      const outcome = harmIn(gm, change);
      const offered = outcome ? savingReactions(isNpc(who) ? gm : players, who) : [];
      if (offered.length === 0) return [];
      const reactions = offered
        .slice(0, MOST_REACTIONS)
        .map(({ label, kind, draws, spends }) => ({ label, kind, draws, spends }));
      const until = gm.clock + gm.system.mechanics.roundSeconds;
      return { characterId: who.id, outcome, until, secret: isNpc(who) || undefined, details: { reactions } };
    }),
  find(search) {
    const { mechanics, state } = search;
    return search.inJournal().flatMap((one) => {
      const who = state.characters.find(({ id }) => id === one.characterId);
      const reactions = affordable(search, one);
      if (!who || reactions.length === 0) return [];
      const isLesser = one.outcome === WOUNDED || one.outcome === LOST_TURN;
      const [peril] = perilsOf(mechanics, state.settings, who);
      if (isLesser ? mechanics.health(who.sheet) === 'unhurt' : !peril) return [];
      // Only the GM can react to a hit that an NPC took, even once a player has been given that NPC.
      const secret = one.secret || isNpc(who) || undefined;
      const outcome = isLesser ? one.outcome : peril;
      return { ...one, secret, outcome, owner: secret ? null : who.owner, details: { reactions } };
    });
  },
  describe(decisions, reading) {
    const listed = putFirst(decisions, ({ isMine }) => isMine).slice(0, reading.most);
    const isOnly = decisions.filter(({ maySettle }) => maySettle).length === 1;
    const parts = listed.map((one) => describeOne(one, reading, isOnly));
    const others = decisions.flatMap((one) => (listed.includes(one) ? [] : (one.who ?? [])));
    const rest = others.length > 0 ? [`${groupedNames([...new Set(others)])} can still react too.`] : [];
    return joinParts(parts, rest);
  },
  onCard: takeHitButton,
  warnings(decisions, before, after) {
    const closed = decisions.filter((one) => {
      if (!isDown(before, one.characterId) || affordable(after, one).length > 0) return false;
      // The command may be what gets them up, as a correction of their sheet can.
      const isHealed =
        after.state.characters.some(({ id }) => id === one.characterId) && !isDown(after, one.characterId);
      return !isHealed || after.state.clock > (one.until ?? 0);
    });
    return [...new Set(closed.map((one) => labelsOf(one)))].map((labels) => {
      const alike = closed.filter((one) => labelsOf(one) === labels);
      const fallen = before.state.characters.filter(({ id }) => alike.some(({ characterId }) => characterId === id));
      return { line: `${labels} could still save ${groupedNames(fallen, Infinity)}.`, closed: alike };
    });
  },
  ended(one, ending) {
    const { name, call, isByOwner, amendsIt, rewinds, state } = ending;
    if (call.command === COMMANDS.takeHit.name) return undefined;
    if (state.clock > (one.until ?? 0)) return `It is too late for ${name} to use ${labelsOf(one)}.`;
    const isUnpaid = isDown(ending, one.characterId) && affordable(ending, one).length === 0;
    if (isUnpaid && !(isByOwner && amendsIt)) return `${name} can no longer pay for ${labelsOf(one)}.`;
    // The hit is further back than a replay reaches, or a correction of another entry has changed it.
    if (isDown(ending, one.characterId) && !amendsIt && !rewinds)
      return `The game no longer waits for ${name}’s ${labelsOf(one)} on entry ${one.entry}.`;
    return one.owner === null && !isByOwner ? `${name} no longer needs ${labelsOf(one)}.` : undefined;
  },
};

export const takeHit = gameCommand({
  ...COMMANDS.takeHit,
  options: { entry: entry.unwrap() },
  run(context, { entry }) {
    const { characterId } = context.call;
    const decisions = context.decisions();
    const open = decisions.openedBy(entry).filter(({ kind }) => kind === SAVE);
    const meant = open.filter((one) => (characterId === undefined ? one.isMine : one.characterId === characterId));
    const [first] = meant;
    if (!first && context.isGm && characterId === undefined && open.length > 0)
      throw new Refusal('That button is for whoever was hit. /status has one for each of them.');
    if (!first) throw new Stale('No hit there waits for you any more, so nothing was done. /act shows what does.');
    const fallen = meant.flatMap(({ who }) => who ?? []);
    const names = groupedNames(fallen);
    if (!first.maySettle) throw new Refusal(`Only their player or the GM can decide that for ${names}.`);
    const title = `${names} ${fallen.length > 1 ? 'take' : 'takes'} the hit`;
    const lines = [`${first.isMine ? '' : 'The GM has decided so. '}The game no longer waits for a reaction.`];
    const settles = { kind: SAVE, entry: first.entry, characterIds: fallen.map(({ id }) => id) };
    const reader = meant.some(({ secret }) => secret) ? 'gm' : 'players';
    return context.note({ card: { title, tone: 'info', lines }, settles }, reader, 'action');
  },
});
