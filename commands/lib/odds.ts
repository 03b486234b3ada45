import type { Character } from '../../src/rules/state.ts';
import { type Caller, type Content, omit } from '../../src/table/index.ts';
import { Refusal } from '../../src/text/refusal.ts';
import { button, buttonsForCharacter } from './buttons.ts';
import { bar, percent, sections } from './phrases.ts';

/** Whether `/odds` was asked about an attack. `own` are the options that one takes. */
export function asksOfAttack({ call: { options } }: Caller, own: object, activation: object): boolean {
  const attack = options.power === undefined;
  if (attack && options.weapon === undefined && options.target === undefined)
    throw new Refusal('Add power: for a power, or target: for an attack.');
  const stray = Object.keys(options).find((name) => name !== 'character' && !(name in (attack ? own : activation)));
  if (stray)
    throw new Refusal(
      `${stray}: is not for ${attack ? 'an attack' : 'a power'}. Leave it out, or ${attack ? 'add' : 'leave out'} power:.`,
    );
  return attack;
}

export function chanceRow(label: string, chance: number): string {
  return `${bar(chance, 1, 8)} ${percent(chance)} ${label}`;
}

export function oddsCard(
  { call }: Caller,
  { who, hidden }: { who: Character; hidden: boolean },
  title: string,
  lines: string[],
  odds: { success: number },
): Content {
  const caveat = hidden ? ['The target is an NPC, so its resistance and defences are left out.'] : [];
  const command = call.options.power === undefined ? call.options.target && 'attack' : 'activate';
  return {
    card: { title, tone: 'info', lines: sections(caveat, lines) },
    events: [{ type: 'odds', ...odds }],
    buttons: command
      ? buttonsForCharacter(who, [
          button('Roll it', command, omit(call.options, 'for', 'character'), { style: 'primary' }),
        ])
      : [],
  };
}
