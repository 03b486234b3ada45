import { vi } from 'vitest';
import { Failure } from '#bin/failure';
import { folder } from './server.ts';

const SETTINGS = ['DISCORD_TOKEN', 'DATABASE_PATH', 'LOG_LEVEL', 'GAMES', 'SHARD_IDS', 'SHARD_COUNT'];

/**
 * Runs one of psibot's commands from src/bin/ in the test's own process, which saves loading the program again. It sees
 * only the settings in `env`, and no .env file. Unless told otherwise, Discord is a closed port on loopback.
 */
export async function outcomeOf(command, env = {}) {
  const lines = [];
  const spies = [
    vi.spyOn(console, 'log').mockImplementation((line) => lines.push(`${line}\n`)),
    vi.spyOn(process, 'cwd').mockReturnValue(folder()),
  ];
  for (const name of SETTINGS) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries({ DISCORD_API_URL: 'http://127.0.0.1:9/api', ...env }))
    vi.stubEnv(name, value);
  try {
    await command();
    return { status: process.exitCode ?? 0, stdout: lines.join(''), stderr: '' };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { status: error.status, stdout: lines.join(''), stderr: `${error.message}\n` };
  } finally {
    process.exitCode = undefined;
    vi.unstubAllEnvs();
    for (const spy of spies) spy.mockRestore();
  }
}
