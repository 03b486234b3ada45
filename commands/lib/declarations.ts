// A declaration is a command's name and the types of its options. Buttons are built from these declarations, so the
// compiler checks each button against its command.

import { type Declaration, declared, TABLE_COMMANDS } from '#table';

type Described<Taken> = Declaration<Taken> & { description: string };

/** A command that both games define. Discord shows the two versions as one, so they share a description. */
function verb<Taken = object>(name: string, description: string): Described<Taken> {
  return { name, description };
}

/** Only buttons and other commands call an internal command, so nothing lists it. By default its reply is private. */
export const INTERNAL = { examples: [], unlisted: true, audience: 'user' as const };

function internal<Taken = object>(name: string, description: string): Described<Taken> & typeof INTERNAL {
  return { name, description, ...INTERNAL };
}

export type CheckOptions = { skill: string; score: number; target: string };
type AskOptions = Omit<CheckOptions, 'target'> & { ask: string; note: string; secret: boolean };
export type AllCheckOptions = CheckOptions & AskOptions & { turn: boolean; dice: string };
export type DismissOptions = { entry: number; all: boolean };
export type OddsOptions = { power: string; weapon: string; skill: string; target: string; for: string };

export const COMMANDS = {
  ...TABLE_COMMANDS,
  activate: verb<{ power: string; target: string }>('activate', 'Use a psionic power'),
  maintain: verb<{ for: string }>('maintain', 'Keep powers going, with all their upkeep'),
  resist: verb('resist', 'Resist strain, or another mind'),
  recover: verb<{ for: string }>('recover', 'End all powers and rest'),
  check: verb<AllCheckOptions>('check', 'Roll any skill or attribute, or as the GM ask players to'),
  odds: verb<OddsOptions>('odds', 'See the exact chances of a power, an attack or a skill, without rolling'),
  learn: verb('learn', 'Buy a skill or a power at its price'),
  attack: verb<{ weapon: string; target: string }>('attack', 'Attack with a weapon, from the roll to the damage'),
  damage: verb<{ amount: string }>('damage', 'Deal damage from a fall, a fire or anything else'),
  skill: verb<{ value: number }>('skill', 'Write an ordinary skill onto a sheet, or take one off'),
  weapon: verb<{ damage: string }>('weapon', 'Write a weapon onto a sheet, or take one off'),
  adjust: verb('character adjust', 'Set damage or points, or mark a character away'),

  again: internal<{ entry: number }>('again', 'Make an action afresh'),
  answer: internal<{ about: number; text: string }>('answer', 'Tell a player what they learn'),
  answerAsk: internal<{ entry: number }>('answer-ask', 'Make the roll that the GM asked for'),
  ask: internal<AskOptions>('ask', 'Ask for a check'),
  award: declared<{ of: string; amount: number }>('award'),
  cancelAsk: internal<{ entry: number }>('cancel-ask', 'Stop waiting for a roll that was asked for'),
  choose: internal<{ entry: number }>('choose', 'See the choices that one button of a card stands for'),
  condition: declared<{ modifier: number }>('condition'),
  deckShow: declared('deck show'),
  decline: internal('decline', 'Turn down a request'),
  dismiss: internal<DismissOptions>('dismiss', 'Mark what waits for the GM as dealt with, without an answer'),
  drop: declared<{ power: string }>('drop'),
  fightAdd: declared<{ character: string }>('fight add'),
  fightDo: declared<{ what: 'aim' | 'dodge' | 'other'; note: string; actions: number }>('fight do'),
  fightEnd: declared('fight end'),
  fightNext: declared('fight next'),
  fightPass: declared<{ round: boolean }>('fight pass'),
  fightRemove: declared<{ character: string }>('fight remove'),
  fightStart: declared<{ with: string; clocks: 'catch-up' | 'sync' }>('fight start'),
  fix: declared<{ entry: number; amount: string }>('fix'),
  read: internal<{ entry: number }>('read', 'Read a whisper or an answer'),
  rules: declared<{ topic: string }>('rules'),
  show: declared('character show'),
  spend: declared<{ of: string }>('spend'),
  status: declared('status'),
  takeHit: internal<{ entry: number }>('take-hit', 'Let a hit stand, without reacting to it'),
  time: declared<{ for: string; rest: boolean; sync: boolean; powers: 'keep' | 'end' }>('time'),
  whisper: declared<{ to: string; text: string }>('whisper'),
  withdraw: internal('withdraw', 'Take back a command that waits for its turn, or for the GM'),
};

export function powerCommandOf(systemId: string): Declaration<{ name: string }> {
  return declared(`power ${systemId}`);
}
