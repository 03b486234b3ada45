// The least that a durable bot can do: one synced SQLite write, and a reply. It has psibot's pooling and cache limits.
import Database from 'better-sqlite3';
import { Events } from 'discord.js';
import { createClient } from '../../dist/src/discord/client.js';

const db = new Database(process.env.DATABASE_PATH);
db.pragma('journal_mode = WAL');
db.pragma('synchronous = FULL');
db.exec('CREATE TABLE IF NOT EXISTS seen (id TEXT NOT NULL)');
const insert = db.prepare('INSERT INTO seen VALUES (?)');

const client = createClient(process.env.DISCORD_API_URL);
client.on(Events.InteractionCreate, (interaction) => {
  insert.run(interaction.id);
  return interaction.reply('Done.');
});
client.once(Events.ClientReady, () => console.log('Ready, with no https:// link to give.'));
await client.login(process.env.DISCORD_TOKEN);
