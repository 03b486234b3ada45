#!/usr/bin/env node
import { createRequire } from 'node:module';
import { program } from 'commander';
import { Failure } from './failure.ts';

// Databases, backups and exports hold secrets, so other accounts on the host must not read psibot's files.
process.umask(0o077);

// Each command loads only its own code: `play` starts without discord.js, and `verify` without any rules.
program
  .name('psibot')
  .description('Psionics for classic Torg and Alternity')
  .version(createRequire(import.meta.url)('psibot/package.json').version);

program
  .command('start')
  .description('run the Discord bot')
  .action(async () => (await import('./start.ts')).runStart());

program
  .command('play')
  .description('run the same commands in a terminal, with no token')
  .argument('[script]', 'a file of commands (default: a prompt, or standard input)')
  .option('--db <file>', 'keep the games in this database (default: in memory)')
  .option('--seed <text>', 'make the dice of new games repeatable')
  .option('--json', 'print one JSON object for each command')
  .action(async (script, flags) => (await import('./play.ts')).runPlay(script, flags));

program
  .command('verify')
  .description('check the dice of an exported game')
  .argument('<export>', 'a file from /game export')
  .argument('<commitment>', 'the commitment, copied from the channel')
  .option('--rolls <count>', 'the number of rolls on the reveal card, without which no file passes')
  .action(async (file, commitment, flags) => (await import('./verify.ts')).runVerify(file, commitment, flags));

program
  .command('backup')
  .description('copy the database, even while the bot runs')
  .argument('<file>', 'the copy to make')
  .option('--db <file>', 'the database (default: DATABASE_PATH)')
  .action(async (file, flags) => (await import('./backup.ts')).runBackup(file, flags));

program
  .command('export')
  .description('write a channel’s game to a file, whatever its size')
  .argument('<channel>', 'the id of a channel that has the game')
  .argument('<file>', 'the export to make')
  .option('--db <file>', 'the database (default: DATABASE_PATH)')
  .action(async (channel, file, flags) => (await import('./transfer.ts')).runExport(channel, file, flags));

program
  .command('import')
  .description('bring an export into a channel, whatever its size')
  .argument('<channel>', 'the id of a channel where the GM has just used /game start')
  .argument('<file>', 'the export to read')
  .option('--db <file>', 'the database (default: DATABASE_PATH)')
  .action(async (channel, file, flags) => (await import('./transfer.ts')).runImport(channel, file, flags));

program
  .command('doctor')
  .description('check the database, the token, the gateway and the registered commands')
  .option('--channel <id>', 'also post one of each kind of message there, and delete them')
  .action(async (flags) => (await import('./doctor.ts')).runDoctor(flags));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(error.message);
  process.exit(error.status);
}
