import { buttonsForCharacter } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { toldApart } from '#commands/lib/open-reactions';
import { character, inRole, text } from '#commands/lib/options';
import { duration, joined, plural } from '#commands/lib/phrases';
import { sheetCard } from '#commands/lib/sheets';
import { onWhom, stateLines } from '#commands/lib/state-lines';
import { inPlayFirst, readableCharacters } from '#commands/lib/suggestions';
import { describePosition, healthRoster, stageTitle, turnButtons } from '#commands/lib/turn-cards';
import { isInFight } from '#rules/order-of-play';
import { type Character, isNpc } from '#rules/state';
import { type Card, gameCommand, type Known, newcomerButtons, sections, subject, type View, withinRoom } from '#table';
import { bold, capital, mention, roughSpan } from '#text';

function placeInFight({ fight }: View, characterId: number): string {
  const member = fight?.members.find(({ id }) => id === characterId);
  if (!member) return 'not in the fight';
  const { awaited, actions = 0, health, side, from } = member;
  return joined(
    side,
    awaited && 'awaited',
    health !== 'down' && (actions > 0 ? `${plural(actions, 'action')} left` : 'no action left'),
    !side && from && actions > 0 && `from ${capital(from)}`,
    describePosition(member),
  );
}

function placeInScene(view: View, { id, away, sheet }: Character): string {
  const { roundSeconds } = view.system.mechanics;
  const ahead = (sheet.time - view.clock) / roundSeconds;
  if (away) return 'away';
  if (view.fight) return placeInFight(view, id);
  if (view.system.mechanics.health(sheet) === 'down') return 'down';
  return ahead * roundSeconds >= 60 ? `has played ${duration(ahead, roundSeconds)} ahead of the scene` : '';
}

/** Above this many NPCs, an NPC is shown in full only if it is hurt or has a power or an effect. */
const NPCS_IN_FULL = 6;

/** `awaited` describes the open decisions. */
export function partyCard(view: View, awaited: string[]): Card {
  const { clock, fight, system } = view;
  const all = inPlayFirst(view, view.known).filter((one) => !fight || !isNpc(one) || isInFight(fight, one.id));
  const isCrowded = all.filter(isNpc).length > NPCS_IN_FULL;
  const isQuiet = ({ health, sheet }: Known): boolean =>
    health === 'down' || (health === 'unhurt' && sheet?.active.length === 0 && sheet.effects.length === 0);
  const detailed = isCrowded ? all.filter((one) => !isNpc(one) || !isQuiet(one)) : all;
  const full = detailed.flatMap(({ sheet, ...one }) => (sheet ? { sheet, ...one } : []));
  const blockOf = (character: (typeof full)[number]): string[] => {
    const npcLabel = character.hidden ? 'hidden NPC' : 'NPC';
    const heading = joined(bold(character.name), isNpc(character) && npcLabel, placeInScene(view, character));
    return [[heading, ...stateLines(view, character.sheet, undefined, onWhom(view))].join('\n')];
  };
  const roster = healthRoster(all.filter(({ id, sheet }) => (sheet || fight) && !full.some((one) => one.id === id)));
  if (fight) {
    const roundsCard = system.wording.round?.(view).lines ?? [];
    const lines = sections([...roundsCard, ...awaited], ...full.map(blockOf), roster);
    return { title: stageTitle(fight), tone: 'info', lines, footer: system.title };
  }
  const heroes = sections(...full.filter((one) => !isNpc(one)).map(blockOf));
  const npcs = sections(...full.filter(isNpc).map(blockOf), roster);
  const party = heroes.length > 0 ? heroes : ['Nobody has a character yet. /character sample makes one.'];
  const footer = joined(system.title, clock > 0 && `${roughSpan(clock)} of game time`);
  if (npcs.length === 0) return { title: 'The party', tone: 'info', lines: sections(awaited, party), footer };
  const lines = sections(awaited, [bold('The party')], party, [bold('Your NPCs')], npcs);
  return { title: 'The cast', tone: 'info', lines, footer };
}

export const status = gameCommand({
  ...COMMANDS.status,
  description: 'See the party, or one character, at a glance',
  examples: ['/status', '/status character:Mara'],
  options: { character: inRole('actor', text('One character (default: the party)')) },
  suggest: { character: readableCharacters },
  audience: 'channel, or a GM alone',
  run(context, options) {
    const { view } = context;
    if (options.character === undefined) {
      const firstSteps = view.characters.length === 0 ? newcomerButtons(view.system) : [];
      const decisions = context.decisions();
      const { buttons } = decisions.describe(decisions.all.filter(({ turn }) => !turn));
      const all = [...(view.fight ? turnButtons(view.fight) : firstSteps), ...toldApart(buttons)];
      return { card: partyCard(view, decisions.describe().lines), buttons: withinRoom(all), listsDecisions: true };
    }
    const who = subject(context);
    const { condition, upcoming, effects, nextSteps } = view.system.wording;
    const lines = [...condition(who.sheet), ...upcoming(who.sheet, view, onWhom(view)), ...effects(who.sheet)];
    const card: Card = { title: joined(who.name, placeInScene(view, who)), tone: 'info', lines };
    return { card, buttons: buttonsForCharacter(who, nextSteps(who.sheet)) };
  },
});

export const show = gameCommand({
  ...COMMANDS.show,
  description: 'Show a whole sheet',
  examples: ['/character show'],
  audience: 'user',
  options: { character },
  suggest: { character: readableCharacters },
  run(context) {
    const who = subject(context);
    return sheetCard(context.view, who, who.name, [who.owner === null ? 'An NPC' : `Played by ${mention(who.owner)}`]);
  },
});
