import { existsSync } from 'node:fs';
import { config as loadEnvFile } from 'dotenv';
import { z } from 'zod';
import type { Sharding } from '#discord/client';
import { Misconfigured } from './failure.ts';

export const NO_TOKEN =
  'DISCORD_TOKEN is not set. Create an application at https://discord.com/developers/applications, press Reset Token on its Bot page, and put DISCORD_TOKEN=… in a UTF-8 file named exactly .env.';
export const BAD_TOKEN =
  'Discord rejected DISCORD_TOKEN. Press Reset Token on the application’s Bot page, and set the new one. A value in the environment wins over .env.';

function bareToken(pasted: string): string {
  const unquoted = pasted.replace(/["'“”‘’\u200b]/g, '');
  return unquoted.trim().replace(/^Bot /, '');
}

const tokenSchema = z.string().regex(/^[!-~]*$/, 'expected the token alone, as copied from the Bot page');
const levelSchema = z.enum(['fatal', 'error', 'warn', 'info', 'debug', 'trace', 'silent']);
const shardIdsSchema = z.string().regex(/^\d+( *, *\d+)*$/, 'expected numbers with commas, such as 0,1');

const environmentSchema = z.object({
  DISCORD_TOKEN: z.string().transform(bareToken).pipe(tokenSchema).optional(),
  DATABASE_PATH: z.string().default('psibot.db'),
  LOG_LEVEL: z.string().toLowerCase().pipe(levelSchema).default('info'),
  DISCORD_API_URL: z.url({ protocol: /^https?$/ }).default('https://discord.com/api'),
  GAMES: z.string().toLowerCase().optional(),
  SHARD_IDS: shardIdsSchema.optional(),
  SHARD_COUNT: z.coerce.number().int().min(1).optional(),
});

function shardingOf(listed: string | undefined, count: number | undefined): Sharding | undefined {
  if (listed === undefined && count === undefined) return undefined;
  const ids = listed?.split(',').map(Number);
  if (ids && count && ids.every((id) => id < count)) return { ids, count };
  throw new Misconfigured('Set SHARD_IDS and SHARD_COUNT together, with every id below the count, or leave out both.');
}

const configSchema = environmentSchema.transform((env) => ({
  token: env.DISCORD_TOKEN,
  databasePath: env.DATABASE_PATH,
  logLevel: env.LOG_LEVEL,
  api: env.DISCORD_API_URL.replace(/\/$/, ''),
  /** The ids of the game systems that the host serves. If this is not set, all are served. */
  games: env.GAMES?.split(/[\s,;]+/).filter(Boolean),
  sharding: shardingOf(env.SHARD_IDS, env.SHARD_COUNT),
}));
export type Config = z.infer<typeof configSchema>;

/** Reads the settings. The environment wins over `.env`, and an empty value counts as unset. */
export function readConfig(): Config {
  const { parsed: file = {}, error } = loadEnvFile({ quiet: true, processEnv: {} });
  if (error && existsSync('.env')) throw new Misconfigured(`Cannot read .env: ${error.message}.`);
  // Unlike a shell, `docker --env-file` keeps the quotes around a value, so they are removed here.
  const given = [...Object.entries(file), ...Object.entries(process.env)]
    .map(([name, value = '']) => [name, value.replace(/^\s*(["'])(.*)\1\s*$/, '$2')])
    .filter(([, value]) => value);
  const parsed = configSchema.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `Mend ${path.join()}: ${message}.`);
  throw new Misconfigured(faults.join(' '));
}
