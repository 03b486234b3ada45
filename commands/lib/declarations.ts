// A declaration is a command's name and the types of its options. Buttons are built from these declarations, so the
// compiler checks each button against its command.

import { type Declaration, declared, TABLE_COMMANDS } from '#table';

/** A command that both games define. Discord shows the two versions as one, so they share a description. */
function verb<Taken = object>(name: string, description: string): Declaration<Taken> & { description: string } {
  return { name, description };
}

/** Only buttons and other commands call an internal command, so neither Discord nor `/help` lists it. */
function internal<Taken = object>(name: string): Declaration<Taken> & { examples: string[]; unlisted: true } {
  return { name, examples: [], unlisted: true };
}

export interface CheckOptions {
  skill: string;
  score: number;
  target: string;
}

export interface OddsOptions {
  power: string;
  weapon: string;
  skill: string;
  target: string;
  for: string;
}

export const COMMANDS = {
  ...TABLE_COMMANDS,
  activate: verb<{ power: string; target: string }>('activate', 'Use a psionic power'),
  maintain: verb<{ for: string }>('maintain', 'Keep powers going, with all their upkeep'),
  resist: verb('resist', 'Resist strain, or another mind'),
  recover: verb<{ for: string }>('recover', 'End all powers and rest'),
  check: verb<CheckOptions & { ask: string; turn: boolean; note: string; dice: string; secret: boolean }>(
    'check',
    'Roll any skill or attribute, or as the GM ask players to',
  ),
  odds: verb<OddsOptions>('odds', 'See the exact chances of a power, an attack or a skill, without rolling'),
  learn: verb('learn', 'Buy a skill or a power at its price'),
  attack: verb<{ weapon: string; target: string }>('attack', 'Attack with a weapon, from the roll to the damage'),
  damage: verb<{ amount: string }>('damage', 'Deal damage from a fall, a fire or anything else'),
  skill: verb<{ value: number }>('skill', 'Write an ordinary skill onto a sheet, or take one off'),
  weapon: verb<{ damage: string }>('weapon', 'Write a weapon onto a sheet, or take one off'),
  adjust: verb('character adjust', 'Set damage or points, or mark a character away'),

  again: internal<{ entry: number }>('again'),
  answer: internal<{ about: number; text: string }>('answer'),
  answerAsk: internal<{ entry: number }>('answer-ask'),
  ask: internal<Omit<CheckOptions, 'target'> & { ask: string; note: string; secret: boolean }>('ask'),
  award: declared<{ of: string; amount: number }>('award'),
  cancelAsk: internal<{ entry: number }>('cancel-ask'),
  choose: internal<{ entry: number }>('choose'),
  condition: declared<{ modifier: number }>('condition'),
  deckShow: declared('deck show'),
  decline: internal('decline'),
  dismiss: internal<{ entry: number; all: boolean }>('dismiss'),
  drop: declared<{ power: string }>('drop'),
  fightAdd: declared<{ character: string }>('fight add'),
  fightDo: declared<{ what: 'aim' | 'dodge' | 'other'; note: string; actions: number }>('fight do'),
  fightEnd: declared('fight end'),
  fightNext: declared('fight next'),
  fightPass: declared<{ round: boolean }>('fight pass'),
  fightRemove: declared<{ character: string }>('fight remove'),
  fightStart: declared<{ with: string }>('fight start'),
  fix: declared<{ entry: number; amount: string }>('fix'),
  read: internal<{ entry: number }>('read'),
  rules: declared<{ topic: string }>('rules'),
  show: declared('character show'),
  spend: declared<{ of: string }>('spend'),
  status: declared('status'),
  takeHit: internal<{ entry: number }>('take-hit'),
  time: declared<{ for: string; rest: boolean; sync: boolean; powers: 'keep' | 'end' }>('time'),
  whisper: declared<{ to: string; text: string }>('whisper'),
  withdraw: internal('withdraw'),
};

export function powerCommandOf(systemId: string): Declaration<{ name: string }> {
  return declared(`power ${systemId}`);
}
