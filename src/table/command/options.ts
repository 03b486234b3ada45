import { z } from 'zod';
import type { Options } from '#rules/state';
import { roleSchema } from '#table/call';
import type { System } from '#table/view/system';
import { cleanText, quoted, Refusal, sameWord } from '#text';

/** An option's JSON Schema, as front ends read it. The non-standard fields are set with zod's `meta`. */
const propertySchema = z.object({
  type: z.enum(['string', 'integer', 'boolean']),
  kind: z.enum(['user', 'channel', 'file']).optional(),
  role: roleSchema.optional(),
  takesGroup: z.boolean().optional(),
  description: z.string().default(''),
  enum: z.array(z.string()).optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  maxLength: z.number().optional(),
  /** Only buttons and forms use the option. */
  unlisted: z.boolean().optional(),
  /** If true, the value may be a whole autocomplete label, such as `12: Attack`, and only its number is used. */
  titled: z.boolean().optional(),
  /** Line breaks in the value separate items, so they are turned into semicolons. */
  lines: z.boolean().optional(),
  /** Makes Discord require the option, even though its schema is optional. */
  asked: z.boolean().optional(),
});

export interface OptionSpec extends z.infer<typeof propertySchema> {
  name: string;
  required: boolean;
}

export function specsOf(schema: z.ZodObject): OptionSpec[] {
  const { properties = {}, required = [] } = z.toJSONSchema(schema, { io: 'input' });
  return Object.entries(properties).map(([name, property]) => {
    const spec = propertySchema.parse(property);
    return { ...spec, name, required: required.includes(name) || spec.asked === true };
  });
}

export function expectation({ type, enum: choices, minimum, maximum, maxLength }: OptionSpec): string {
  if (choices) return `one of ${choices.join(', ')}`;
  if (type === 'boolean') return 'true or false';
  if (type === 'integer') return `a whole number from ${minimum} to ${maximum}`;
  return maxLength ? `text of up to ${maxLength} characters` : 'text';
}

/** Converts text to the option's type. Invalid text is returned as a string, and the schema then refuses it. */
function fromText(spec: OptionSpec, raw: string): Options[string] {
  if (spec.kind === 'file') return raw;
  const text = cleanText(spec.lines ? raw.trim().replace(/\s*[\r\n]\s*/g, ';') : raw);
  if (spec.kind) return text.replace(/^<?[@#]|>$/g, '');
  if (spec.enum) return spec.enum.find((choice) => sameWord(choice, text)) ?? text;
  const digits = (spec.titled ? text.replace(/:.*/, '') : text).normalize('NFKC').replace(/^[−–]/, '-');
  if (spec.type === 'integer' && /^[+-]?\d+([.,]0{1,2})?$/.test(digits)) return Number.parseInt(digits, 10) || 0;
  if (spec.type === 'boolean' && /^(true|yes|y|on|x|1)$/i.test(text)) return true;
  if (spec.type === 'boolean' && /^(false|no|n|off|0)$/i.test(text)) return false;
  return text;
}

export function tidyOptions(specs: readonly OptionSpec[], raw: Options): Options {
  const options: Options = {};
  for (const spec of specs) {
    const given = raw[spec.name];
    const value = typeof given === 'string' ? fromText(spec, given) : given;
    if (value !== undefined && (value !== '' || spec.kind === 'file')) options[spec.name] = value;
  }
  return options;
}

export function parseOptions<Schema extends z.ZodObject>(
  schema: Schema,
  specs: readonly OptionSpec[],
  options: Options,
): z.output<Schema> {
  const stray = Object.keys(options).find((name) => !(name in schema.shape));
  if (stray !== undefined) throw new Refusal(`There is no option ${quoted(stray)}.`);
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  const problems = specs.flatMap((spec) => {
    if (!parsed.error.issues.some(({ path }) => path[0] === spec.name)) return [];
    const given = options[spec.name];
    if (given === undefined) return [`Add ${spec.name}: (${spec.description}).`];
    const hint = spec.type === 'integer' ? ` (${spec.description})` : '';
    return [`${spec.name}: takes ${expectation(spec)}, not ${quoted(String(given))}${hint}.`];
  });
  throw new Refusal(problems.join(' '));
}

export type Choice = { name: string; value: string | number };

export interface ListedOption extends OptionSpec {
  autocomplete: boolean;
  /** The game that the option belongs to. This is missing if all games have the option. */
  system?: System;
}

export function labelled({ system, description }: ListedOption): string {
  return system ? `${system.title}: ${description}` : description;
}

/** Discord shows the same commands in every channel, so a listing merges a command's options from all games. */
export interface Listing {
  name: string;
  description: string;
  gmOnly: boolean;
  options: ListedOption[];
  examples: { line: string; system?: System }[];
}
