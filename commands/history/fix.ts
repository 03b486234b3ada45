import type { z } from 'zod';
import { COMMANDS } from '#commands/lib/declarations';
import { dice, entry, NAMES_LIMIT, NOTE_LIMIT, readOptions, text, unlisted } from '#commands/lib/options';
import { plain } from '#commands/lib/suggestions';
import { score, target } from '#commands/lib/verbs';
import type { Options, Ruleset } from '#rules/state';
import {
  actorsIn,
  type Call,
  type Caller,
  type ChoicesOf,
  type Declaration,
  type DerivedCommand,
  type GameCommand,
  gameCommand,
  given,
  namesOfRoles,
  type OptionRole,
  type OptionSpec,
  omit,
  playable,
  suggesting,
  targetsIn,
  tidyOptions,
  withCharacters,
  withOptions,
} from '#table';
import { lookUp, type Named, quoted, Refusal } from '#text';
import { amendmentWording } from './amendments.ts';

type OptionOf<Command> = Command extends Declaration<infer Taken> ? keyof Taken : never;

/** /fix passes these options on by name, so each must be an option of at least one of the `Commands`. */
export type CorrectionsFor<Commands> = Partial<Record<OptionOf<Commands>, z.ZodType>>;

const COMMON = {
  character: suggesting(text('The right character', NAMES_LIMIT), playable),
  power: text('The right power'),
  target,
  for: text('The right span'),
  score,
  amount: text('The right amount'),
} satisfies CorrectionsFor<(typeof COMMANDS)['activate' | 'time' | 'check' | 'damage' | 'fightAdd']>;

const UNTOLD: Partial<Record<OptionRole, string>> = {
  actor: 'another character',
  target: 'another target',
  recipient: 'another recipient',
  cast: 'others taking part',
  note: 'other words',
  words: 'other words',
};

type Corrections = { set?: string; character?: string };

function typedCorrections(number: number, specs: readonly OptionSpec[], choices: Corrections): Options {
  const { set = '', character: actor, ...listed } = choices;
  const pairs = readOptions(set, specs, `For entry ${number}, set:`);
  const names = specs.flatMap(({ name, unlisted }) => (unlisted ? [] : name));
  // /fix's `character:` sets the corrected command's actor option, which may have another name, such as `ask:`.
  const [actorOption = 'character' satisfies keyof typeof COMMON] = namesOfRoles(specs, 'actor');
  const typed = { ...pairs, ...(actor !== undefined && { [actorOption]: actor }), ...listed };
  const stray = Object.keys(typed).find((name) => !specs.some((spec) => spec.name === name));
  const advice = `It has ${names.join(', ') || 'none'}. Leave it out, or name another entry with entry:.`;
  if (stray) throw new Refusal(`Entry ${number} has no option ${quoted(stray)}. ${advice}`);
  return tidyOptions(specs, typed);
}

/** Returns the corrected call and a description of each correction. */
function correct(call: Call, { specs, action }: GameCommand, changes: Options, without?: string): [Call, string[]] {
  const old = plain(...Object.keys(call.options));
  const dropped = without ? [lookUp(old, without.replace(/:$/, ''), { what: 'option in that entry' }).name] : [];
  const changed = [...Object.keys(changes), ...dropped];
  const changesRole = (...roles: OptionRole[]): boolean =>
    namesOfRoles(specs, ...roles).some((name) => changed.includes(name));
  const corrected = withCharacters(
    { ...call, options: { ...omit(call.options, ...dropped), ...changes } },
    changesRole('actor', 'sheet') ? [] : actorsIn(call),
    changesRole('target', 'recipient') ? [] : targetsIn(call),
  );
  // Some values are not printed, since they could reveal a hidden NPC, a whisper or a roll's difficulty to players.
  const given = Object.entries(changes).map(([name, value]) => {
    const role = specs.find((spec) => spec.name === name)?.role;
    return (role && UNTOLD[role]) ?? (action?.asksForRoll ? `another ${name}` : `${name}:${value}`);
  });
  return [corrected, [...given, ...dropped.map((name) => `no ${name}:`)]];
}

/** Lets /fix accept every action option that is not in `listed`. Discord does not show these options. */
function unlistedOptions(actions: readonly GameCommand[], listed: object): object {
  const names = actions.flatMap(({ specs }) => specs.map(({ name }) => name)).filter((name) => !(name in listed));
  return Object.fromEntries(names.map((name) => [name, unlisted(text(name, NOTE_LIMIT))]));
}

function powersInGame<R extends Ruleset>({ view }: Caller<R>): Named[] {
  const powers = view.characters.flatMap(({ sheet }) => view.system.mechanics.known(sheet, view.settings));
  return plain(...new Set(powers.map(({ name }) => name)));
}

/** Discord allows 25 options, so /fix has only the `usual` ones. Its `set:` option can correct any other. */
export function fixCommand<R extends Ruleset>(usual: z.ZodRawShape, examples: string[]): DerivedCommand<R> {
  const listed = {
    entry,
    ...COMMON,
    ...usual,
    set: text('Any other options of that entry, such as secret:true note:by the door', NOTE_LIMIT),
    without: text('An option that should not have been given'),
    dice,
  };
  return (actions) =>
    gameCommand({
      ...COMMANDS.fix,
      description: 'Run an entry again on the same dice, with a corrected option or sheet',
      examples,
      gmOnly: true,
      audience: 'user',
      options: { ...listed, ...unlistedOptions(actions, listed) },
      suggest: { power: powersInGame<R> },
      run: (context, { entry: meant, without, dice: faces, ...others }) =>
        context.fix(meant, (call, number, rolled) => {
          const command = actions.find(({ name }) => name === call.command);
          if (!command) throw new Refusal(`Entry ${number} cannot be run again. Use /undo, or enter it again.`);
          const corrections = typedCorrections(number, command.specs, given(others));
          const [corrected, what] = correct(call, command, corrections, without);
          const notice = (seesChoices: boolean, hasNewSheets: boolean): string => {
            const isRetyped = what.length === 0 && faces !== undefined;
            const changes = [...what, isRetyped && 'the faces retyped', hasNewSheets && 'the sheets as they now stand'];
            const how = changes.filter(Boolean).join(', ') || 'nothing changed';
            const sameDice = rolled && !isRetyped ? ', on the same dice' : '';
            return `The GM corrected entry ${number}${sameDice}${seesChoices ? `, with ${how}` : ''}.`;
          };
          // The entry's number is filled in, so that a later **Go ahead** corrects this entry and not a newer roll.
          const asking = withOptions<ChoicesOf<typeof listed>>(context.call, { entry: number });
          const wording = amendmentWording({ isGm: context.isGm, call: asking }, () => 'That correction', notice);
          return { call: corrected, asking, wording };
        }),
    });
}
