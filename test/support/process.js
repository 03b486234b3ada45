import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

// A plain path, since resolving it would fail in the tests that need no build.
export const PROGRAM = resolve('dist/src/bin/psibot.js');

export function scratch() {
  return mkdtempSync(join(tmpdir(), 'psibot-'));
}

/** Starts Node, perhaps under a `wrapper` command. */
export function launch(args, { wrapper = [], ...settings }) {
  return launchCommand([...wrapper, process.execPath, ...args], settings);
}

/** Starts a command with only the given variables. Unless told otherwise, Discord is a closed port on loopback. */
export function launchCommand([command, ...rest], { cwd, env, input }) {
  const child = spawn(command, rest, {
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

/** Waits for `find` to get something from a stream's whole lines. What one pipe has delivered says nothing of the other. */
async function watch(run, stream, find) {
  for (let ended = false; ; ) {
    const found = find(run[stream].split('\n').slice(0, -1));
    if (found) return found;
    if (ended) throw new Error(`The bot ended first:\n${run.stderr}`);
    ended = (await Promise.race([once(run.child[stream], 'data'), run.ended])) === run;
  }
}

/** Resolves with the first line of standard output that matches. */
export function printed(run, pattern) {
  return watch(run, 'stdout', (lines) => lines.find((line) => pattern.test(line)));
}

/** Resolves once a bot has printed its invite link. */
export async function running(run) {
  await printed(run, /https:\/\//);
  return run;
}

/** Resolves once psibot is running and Discord has taken or refused its commands, which may be after the invite link. */
export async function registered(run) {
  await running(run);
  await watch(run, 'stderr', (lines) => lines.find((line) => /"register\w+ the commands/.test(line)));
  return run;
}

/** Resolves with the first log record whose message holds `words`. */
export function logged(run, words) {
  return watch(run, 'stderr', (lines) => lines.map((line) => JSON.parse(line)).find(({ msg }) => msg.includes(words)));
}
