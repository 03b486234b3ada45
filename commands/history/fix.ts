import type { z } from 'zod';
import type { Options, Ruleset } from '../../src/rules/state.ts';
import {
  type Call,
  type Caller,
  type GameCommand,
  gameCommand,
  type OptionSpec,
  omit,
  playable,
  suggesting,
  tidyOptions,
} from '../../src/table/index.ts';
import { lookUp } from '../../src/text/lookup.ts';
import { quoted } from '../../src/text/markup.ts';
import { readPairs } from '../../src/text/pairs.ts';
import { Refusal } from '../../src/text/refusal.ts';
import { amendmentWording } from '../lib/amendments.ts';
import { dice, entry, NAMES_LIMIT, NOTE_LIMIT, text, unlisted } from '../lib/options.ts';
import { plain } from '../lib/suggestions.ts';
import { score, target } from '../lib/verbs.ts';

/** These may name a hidden NPC beside others, or hold a whisper, so a notice leaves their values to the new card. */
const NAMING = ['character', 'target', 'with', 'surprise', 'to', 'text', 'note'];

/** The corrected call, and the corrections in words. */
function correct(number: number, call: Call, specs: readonly OptionSpec[], given: Options): [Call, string[]] {
  const has = (name: string): boolean => specs.some((spec) => spec.name === name);
  const { lead, pairs } = readPairs(String(given.set ?? ''), specs, true);
  if (lead)
    throw new Refusal(
      `set: takes that entry’s options with their values, such as set:${specs[0]?.name}:…, and not ${quoted(lead)}. It has ${specs.flatMap(({ name, unlisted }) => (unlisted ? [] : name)).join(', ')}.`,
    );
  const typed = { ...omit(given, 'entry', 'without', 'dice', 'set'), ...pairs };
  const stray = Object.keys(typed).find((name) => !has(name));
  if (stray)
    throw new Refusal(
      `Entry ${number} is a /${call.command}, which has no option ${quoted(stray)}. Leave it out, or name another with entry:.`,
    );
  const changes = tidyOptions(specs, typed);
  const dropped = given.without
    ? [
        lookUp(plain(...Object.keys(call.options)), String(given.without).replace(/:$/, ''), {
          what: 'option in that entry',
        }).name,
      ]
    : [];
  const changed = [...Object.keys(changes), ...dropped];
  const corrected = { ...call, options: { ...omit(call.options, ...dropped), ...changes } };
  if (changed.includes(has('npc') ? 'name' : 'character'))
    Object.assign(corrected, { characterId: undefined, characterIds: undefined });
  // A command without target: finds its target from its other options.
  if (has('target') ? changed.includes('target') : changed.includes('power') || changed.includes('to'))
    Object.assign(corrected, { targetId: undefined, targetIds: undefined });
  return [
    corrected,
    [
      ...Object.entries(changes).map(([name, value]) =>
        NAMING.includes(name) || call.command === 'ask' ? `another ${name}` : `${name}:${value}`,
      ),
      ...dropped.map((name) => `no ${name}:`),
    ],
  ];
}

/** Discord allows 25 options, so only the game's `usual` corrections are listed. `set:` reaches every option of the `actions`. */
export function fixCommand<R extends Ruleset>(
  usual: z.ZodRawShape,
  examples: string[],
  actions: readonly GameCommand<R>[],
): GameCommand<R> {
  const everyOption = actions.flatMap(({ action, specs }) =>
    action ? specs.map(({ name }) => [name, unlisted(text(name, NOTE_LIMIT))]) : [],
  );
  const listed = {
    entry,
    character: suggesting(text('The right character', NAMES_LIMIT), playable),
    power: text('The right power'),
    target,
    for: text('The right span'),
    score,
    amount: text('The right amount'),
    ...usual,
    set: text('Any other options of that entry, such as secret:true note:by the door', NOTE_LIMIT),
    without: text('An option that should not have been given'),
    dice,
  };
  return gameCommand({
    name: 'fix',
    description: 'Run an entry again on the same dice, with a corrected option or sheet',
    examples,
    gmOnly: true,
    audience: 'user',
    options: {
      ...listed,
      ...Object.fromEntries(everyOption.filter(([name]) => !(String(name) in listed))),
    } as typeof listed,
    suggest: {
      power: ({ view }: Caller<R>) =>
        plain(
          ...new Set(
            view.characters.flatMap(({ sheet }) => view.system.mechanics.known(sheet).map(({ name }) => name)),
          ),
        ),
    },
    run: (context, options) =>
      context.fix(options.entry, ['damage'], (call, number, rolled) => {
        const [corrected, what] = correct(
          number,
          call,
          actions.find(({ name }) => name === call.command)?.specs ?? [],
          context.call.options,
        );
        const how = what.join(', ') || (options.dice ? 'the faces retyped' : 'the sheets as they now stand');
        const notice = (seesChoices: boolean): string =>
          `The GM corrected entry ${number}${rolled && (what.length > 0 || !options.dice) ? ', on the same dice' : ''}${seesChoices ? `, with ${how}` : ''}.`;
        // The GM's answer must mean this entry, whatever is rolled meanwhile.
        const asker = { ...context, call: { ...context.call, options: { ...context.call.options, entry: number } } };
        return { call: corrected, asking: asker.call, wording: amendmentWording(asker, 'That correction', notice) };
      }),
  });
}
