import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { gameJson } from '#table/pipeline/queries';
import type { Table } from '#table/pipeline/table';
import { complete } from './complete.ts';
import { saveDownload } from './files.ts';
import { isBlank } from './line.ts';
import { say } from './say.ts';
import { COLOUR, messageText, NO_COLOUR, replyJson } from './text.ts';

const WELCOME = `Try /game start system:torg, then press Sample psychic. Begin a line with @ana to act as a player.
Tab completes, the arrow keys recall, and Ctrl-D leaves.
`;

const UNWRITABLE = 'The file could not be written. Run psibot from a folder that you can write to.';

export async function play(table: Table, input: Readable, json: boolean): Promise<void> {
  const { stdin, stdout } = process;
  const interactive = input === stdin && stdin.isTTY && !json;
  const paint = stdout.isTTY && stdout.hasColors() ? COLOUR : NO_COLOUR;
  let labels: string[] = [];
  const prompting = {
    output: stdout,
    prompt: 'psibot> ',
    historySize: 500,
    completer: (line: string) => complete(table, line, labels),
  };
  const lines = createInterface({ input, crlfDelay: Infinity, ...(interactive && prompting) });
  let open = true;
  lines.once('close', () => {
    open = false;
  });
  lines.on('SIGINT', () => {
    // As in a shell, Ctrl-C clears a half-typed line. On an empty line it quits.
    if (lines.line === '') return lines.close();
    lines.write(null, { ctrl: true, name: 'e' });
    lines.write(null, { ctrl: true, name: 'u' });
  });
  const prompt = (): void => {
    if (interactive && open) lines.prompt();
  };

  if (interactive) console.log(WELCOME);
  prompt();
  for await (const line of lines) {
    if (interactive && /^\s*(exit|quit)\s*$/i.test(line)) return lines.close();
    if (!isBlank(line)) {
      const { origin, reply } = say(table, line);
      const file = reply.file && saveDownload(reply.file);
      labels = reply.messages.flatMap(({ buttons }) => buttons.map(({ label }) => label));
      if (json) {
        console.log(JSON.stringify({ ...replyJson(reply), file, ...gameJson(table, origin) }));
      } else {
        const output = [reply.messages.map((message) => messageText(message, paint)).join('\n\n')];
        if (!interactive) output.unshift(`> ${line.trim()}`);
        if (reply.file) output.push(file ? `Saved as ${file}` : UNWRITABLE);
        console.log(`${output.join('\n')}\n`);
      }
    }
    prompt();
  }
  if (interactive) console.log();
}
