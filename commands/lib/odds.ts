import type { Character } from '#rules/state';
import { actor, type Caller, type Content, optionsIn, sections, targetsOf, typedWithout, withOptions } from '#table';
import { Refusal } from '#text';
import { buttonsForCharacter } from './buttons.ts';
import { COMMANDS, type OddsOptions } from './declarations.ts';
import { bar, percent } from './phrases.ts';

const SUBJECTS = { activate: 'a power', attack: 'an attack', check: 'a check' };
type Weighed = keyof typeof SUBJECTS;

/** Works out which command `/odds` was asked about. `shapes` holds the options that each command takes. */
export function commandWeighed(caller: Caller, shapes: Record<Weighed, object>, isAttack = false): Weighed {
  // `/act` hands over the roll's own call.
  if (caller.call.command in SUBJECTS) return caller.call.command as Weighed;
  const { power, skill, weapon, target } = optionsIn(COMMANDS.odds, caller.call);
  if ((power ?? skill ?? weapon ?? target) === undefined)
    throw new Refusal('Add power: for a power, target: for an attack, or skill: for a check.');
  const withoutPower = skill === undefined || isAttack ? 'attack' : 'check';
  const command = power === undefined ? withoutPower : 'activate';
  const stray = Object.keys(typedWithout(caller, 'actor')).find((name) => !(name in shapes[command]));
  if (stray) throw new Refusal(`${stray}: is not for ${SUBJECTS[command]}. Leave it out.`);
  if ((power ?? skill) === undefined && target !== undefined) {
    const { id } = actor(caller);
    if (targetsOf(caller).every((one) => one.id === id))
      throw new Refusal('Nobody attacks themselves. Name someone else in target:.');
  }
  return command;
}

export function chanceRow(label: string, chance: number): string {
  return `${bar(Number(chance.toFixed(12)), 1, 8)} ${percent(chance)} ${label}`;
}

/** `outcome` is the one line that `/act` shows, if the title will not do. */
type Subject = { who: Character; hidden: boolean; command: Weighed; outcome?: string };
type Odds = { success: number };

export function oddsCard(caller: Caller, subject: Subject, title: string, lines: string[], ...odds: Odds[]): Content {
  const { who, hidden, command, outcome } = subject;
  const caveat = hidden ? ['The target is an NPC, so its resistance and defences are left out.'] : [];
  // The **Roll it** button repeats the user's options, except the `for` option, which only /odds understands.
  const weighed = { command: COMMANDS[command].name, options: typedWithout(caller, 'actor') };
  const call = withOptions<OddsOptions>(weighed, { for: undefined });
  const canRoll = command !== 'attack' || optionsIn(COMMANDS.odds, caller.call).target !== undefined;
  return {
    card: { title, tone: 'info', lines: sections(caveat, lines), outcome },
    events: odds.map((one) => ({ type: 'odds', ...one })),
    buttons: canRoll ? buttonsForCharacter(who, [{ label: 'Roll it', style: 'primary', call }]) : [],
  };
}
