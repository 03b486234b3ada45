// The least that a durable bot can do: one synced SQLite write, and a reply. It has psibot's cache limits, and its limit
// on connections unless it is given --defaults. It keeps an idle connection only as long as discord.js does.
import Database from 'better-sqlite3';
import { Events } from 'discord.js';
import { Agent } from 'undici';
import { createClient } from '#discord/client';

const db = new Database(process.env.DATABASE_PATH);
db.pragma('journal_mode = WAL');
db.pragma('synchronous = FULL');
db.exec('CREATE TABLE IF NOT EXISTS seen (id TEXT NOT NULL)');
const insert = db.prepare('INSERT INTO seen VALUES (?)');

const client = createClient({
  api: process.env.DISCORD_API_URL,
  agent: process.argv.includes('--defaults') ? null : new Agent({ connections: 64 }),
});
client.on(Events.InteractionCreate, (interaction) => {
  insert.run(interaction.id);
  return interaction.reply('Done.');
});
client.once(Events.ClientReady, () => console.log('Ready, with no https:// link to give.'));
await client.login(process.env.DISCORD_TOKEN);
