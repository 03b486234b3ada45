import type { Character } from '#rules/state';
import { type Caller, type Content, omit, sections } from '#table';
import { Refusal } from '#text/refusal';
import { button, buttonsForCharacter } from './buttons.ts';
import { bar, percent } from './phrases.ts';

const SUBJECTS = { activate: 'a power', attack: 'an attack', check: 'a check' };
type Weighed = keyof typeof SUBJECTS;

/** The command that `/odds` was asked about. `shapes` are the options that each takes. */
export function commandWeighed(
  { call: { options } }: Caller,
  shapes: Record<Weighed, object>,
  isAttack = false,
): Weighed {
  const { power, skill, weapon, target } = options;
  if ((power ?? skill ?? weapon ?? target) === undefined)
    throw new Refusal('Add power: for a power, target: for an attack, or skill: for a check.');
  const command = power !== undefined ? 'activate' : skill === undefined || isAttack ? 'attack' : 'check';
  const stray = Object.keys(options).find((name) => name !== 'character' && !(name in shapes[command]));
  if (stray) throw new Refusal(`${stray}: is not for ${SUBJECTS[command]}. Leave it out.`);
  return command;
}

export function chanceRow(label: string, chance: number): string {
  return `${bar(Number(chance.toFixed(12)), 1, 8)} ${percent(chance)} ${label}`;
}

export function oddsCard(
  { call }: Caller,
  { who, hidden, command }: { who: Character; hidden: boolean; command: Weighed },
  title: string,
  lines: string[],
  odds: { success: number },
): Content {
  const caveat = hidden ? ['The target is an NPC, so its resistance and defences are left out.'] : [];

  return {
    card: { title, tone: 'info', lines: sections(caveat, lines) },
    events: [{ type: 'odds', ...odds }],
    buttons:
      command !== 'attack' || call.options.target
        ? buttonsForCharacter(who, [
            button('Roll it', command, omit(call.options, 'for', 'character'), { style: 'primary' }),
          ])
        : [],
  };
}
