import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROGRAM = fileURLToPath(new URL('../../dist/src/bin/psibot.js', import.meta.url));

export function scratch() {
  return mkdtempSync(join(tmpdir(), 'psibot-'));
}

/** Starts Node with only the given variables. Unless told otherwise, Discord is a closed port on loopback. */
export function launch(args, { cwd, env, input }) {
  const child = spawn(process.execPath, args, {
    cwd,
    env: { PATH: process.env.PATH, DISCORD_API_URL: 'http://127.0.0.1:9/api', ...env },
  });
  const run = { child, stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      run[stream] += text;
    });
  }
  child.stdin.end(input);
  run.ended = once(child, 'close').then(([status]) => Object.assign(run, { status }));
  return run;
}

export function psibot(args, settings) {
  return launch([PROGRAM, ...args], settings).ended;
}

/** Resolves once a bot has printed its invite link. */
export async function running(run) {
  const died = run.ended.then(() => 'died');
  while (!run.stdout.includes('https://')) {
    if ((await Promise.race([once(run.child.stdout, 'data'), died])) === 'died')
      throw new Error(`The bot did not start: ${run.stderr}`);
  }
  return run;
}
