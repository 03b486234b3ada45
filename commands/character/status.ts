import { buttonsForCharacter } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { inRole, text } from '#commands/lib/options';
import { duration, joined, plural } from '#commands/lib/phrases';
import { onWhom, stateLines } from '#commands/lib/state-lines';
import { inPlayFirst, readableCharacters } from '#commands/lib/suggestions';
import { awaitedNames, describePosition, healthRoster, stageTitle, turnButtons } from '#commands/lib/turn-cards';
import { type Character, isNpc } from '#rules/state';
import {
  type Card,
  type FightView,
  gameCommand,
  type Known,
  newcomerButtons,
  sections,
  subject,
  type View,
} from '#table';
import { bold } from '#text/markup';
import { capital } from '#text/names';
import { roughSpan } from '#text/span';

function placeInFight(member: FightView['members'][number] | undefined): string {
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
  if (view.fight) return placeInFight(view.fight.members.find((member) => member.id === id));
  if (view.system.mechanics.health(sheet) === 'down') return 'down';
  return ahead * roundSeconds >= 60 ? `${duration(ahead, roundSeconds)} ahead` : '';
}

/** Past this many NPCs, only those who have something going get lines of their own. */
const NPCS_IN_FULL = 6;

export function partyCard(view: View): Card {
  const { clock, fight, system } = view;
  const all = inPlayFirst(view, view.known).filter(
    (one) => !fight || !isNpc(one) || fight.members.some(({ id }) => id === one.id),
  );
  const isCrowded = all.filter(isNpc).length > NPCS_IN_FULL;
  const isQuiet = ({ health, sheet }: Known): boolean =>
    health === 'down' || (health === 'unhurt' && sheet?.active.length === 0 && sheet.effects.length === 0);
  const full = all.flatMap(({ sheet, ...one }) =>
    sheet && !(isCrowded && isNpc(one) && isQuiet({ sheet, ...one })) ? { sheet, ...one } : [],
  );
  const blocks = full.map((character) => {
    const heading = joined(
      bold(character.name),
      isNpc(character) && (character.hidden ? 'hidden NPC' : 'NPC'),
      placeInScene(view, character),
    );
    return [[heading, ...stateLines(view, character.sheet, undefined, onWhom(view))].join('\n')];
  });
  const roster = healthRoster(all.filter(({ id, sheet }) => (sheet || fight) && !full.some((one) => one.id === id)));
  if (fight)
    return {
      title: stageTitle(fight),
      tone: 'info',
      lines: sections([`Waiting for ${bold(awaitedNames(fight))}.`], ...blocks, roster),
      footer: system.title,
    };
  return {
    title: 'The party',
    tone: 'info',
    lines:
      blocks.length + roster.length > 0
        ? sections(...blocks, roster)
        : ['Nobody has a character yet. /character sample makes one.'],
    footer: joined(system.title, clock > 0 && `${roughSpan(clock)} of game time`),
  };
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
    if (options.character === undefined)
      return {
        card: partyCard(view),
        buttons: view.fight
          ? turnButtons(view.fight)
          : view.characters.length === 0
            ? newcomerButtons(view.system)
            : [],
      };
    const who = subject(context);
    const { condition, upcoming, effects, nextSteps } = view.system.wording;
    const lines = [...condition(who.sheet), ...upcoming(who.sheet, view, onWhom(view)), ...effects(who.sheet)];
    const card: Card = {
      title: joined(who.name, placeInScene(view, who)),
      tone: 'info',
      lines,
    };
    return { card, buttons: buttonsForCharacter(who, nextSteps(who.sheet)) };
  },
});
