import { existsSync } from 'node:fs';
import { config as loadEnvFile } from 'dotenv';
import { z } from 'zod';
import type { Sharding } from '#discord/client';
import { Failure, MISCONFIGURED } from './failure.ts';

const HOW_TO_GET_A_TOKEN =
  'Create an application at https://discord.com/developers/applications, press Reset Token on its Bot page, and put DISCORD_TOKEN=… in a UTF-8 file named exactly .env.';
export const NO_TOKEN = `DISCORD_TOKEN is not set. ${HOW_TO_GET_A_TOKEN}`;
export const BAD_TOKEN =
  'Discord rejected DISCORD_TOKEN. Press Reset Token on the application’s Bot page, and set the new one. A value in the environment wins over .env.';

const environmentSchema = z.object({
  DISCORD_TOKEN: z
    .string()
    .transform((pasted) =>
      pasted
        .replace(/["'“”‘’\u200b]/g, '')
        .trim()
        .replace(/^Bot /, ''),
    )
    .pipe(z.string().regex(/^[!-~]*$/, 'expected the token alone, as copied from the Bot page'))
    .optional(),
  DATABASE_PATH: z.string().default('psibot.db'),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['fatal', 'error', 'warn', 'info', 'debug', 'trace', 'silent']))
    .default('info'),
  DISCORD_API_URL: z.url({ protocol: /^https?$/ }).default('https://discord.com/api'),
  GAMES: z
    .string()
    .transform((list) =>
      list
        .toLowerCase()
        .split(/[\s,;]+/)
        .filter(Boolean),
    )
    .optional(),
  SHARD_IDS: z
    .string()
    .regex(/^\d+( *, *\d+)*$/, 'expected numbers with commas, such as 0,1')
    .optional(),
  SHARD_COUNT: z.coerce.number().int().min(1).optional(),
});

export interface Config {
  token?: string;
  databasePath: string;
  logLevel: string;
  api: string;
  sharding?: Sharding;
  /** The ids of the game systems that the host serves. If this is not set, all are served. */
  games?: string[];
}

function shardingOf(listed: string | undefined, count: number | undefined): Sharding | undefined {
  if (listed === undefined && count === undefined) return undefined;
  const ids = listed?.split(',').map(Number);
  if (ids && count && ids.every((id) => id < count)) return { ids, count };
  throw new Failure(
    'Set SHARD_IDS and SHARD_COUNT together, with every id below the count, or leave out both.',
    MISCONFIGURED,
  );
}

/** Reads the settings. The environment wins over `.env`, and an empty value counts as unset. */
export function readConfig(): Config {
  const { parsed: file = {}, error } = loadEnvFile({ quiet: true, processEnv: {} });
  if (error && existsSync('.env')) throw new Failure(`Cannot read .env: ${error.message}.`, MISCONFIGURED);
  // Unlike a shell, `docker --env-file` keeps the quotes around a value, so they are removed here.
  const given = [...Object.entries(file), ...Object.entries(process.env)]
    .map(([name, value = '']) => [name, value.replace(/^\s*(["'])(.*)\1\s*$/, '$2')])
    .filter(([, value]) => value);
  const parsed = environmentSchema.safeParse(Object.fromEntries(given));
  if (!parsed.success)
    throw new Failure(
      parsed.error.issues.map(({ path, message }) => `Mend ${path.join()}: ${message}.`).join(' '),
      MISCONFIGURED,
    );
  const env = parsed.data;
  return {
    token: env.DISCORD_TOKEN,
    databasePath: env.DATABASE_PATH,
    logLevel: env.LOG_LEVEL,
    api: env.DISCORD_API_URL.replace(/\/$/, ''),
    games: env.GAMES,
    sharding: shardingOf(env.SHARD_IDS, env.SHARD_COUNT),
  };
}
