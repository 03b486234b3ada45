import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { REST } from '@discordjs/rest';
import { fetchApplication, inviteLink } from '#discord/application';
import { definitionsOf } from '#discord/definitions';
import { isTokenRejected } from '#discord/failures';
import { fetchGateway } from '#discord/logins';
import { commandIdsIn, fetchCommands, outdatedCommands } from '#discord/registration';
import { createRest } from '#discord/rest';
import { tryGateway } from '#discord/shard';
import { allGames } from '#store/games';
import { readMigrations, versionOf } from '#store/migrate';
import { damageIn, inspectDatabase } from '#store/open';
import type { Registry } from '#table/command/registry';
import { unreadableChannels } from '#table/game/games';
import { BAD_TOKEN, type Config, NO_TOKEN, readConfig } from './config.ts';
import { Failure, reasonOf } from './failure.ts';
import { type Finding, tryChannel } from './try-channel.ts';
import { databaseFailure, registryOf, strayGames, systems } from './wiring.ts';

function examineDatabase(path: string, registry: Registry): Finding {
  if (!existsSync(path)) {
    accessSync(`${dirname(path)}/`, constants.W_OK);
    return [true, `The database ${path} does not exist yet. psibot start will create it.`];
  }
  const sql = inspectDatabase(path);
  try {
    const damage = damageIn(sql);
    if (damage) return [false, `The database ${path} is damaged (${damage}). Restore a backup.`];
    const version = versionOf(sql.db);
    const stray = version > 0 && strayGames(sql, registry);
    if (stray) return [false, stray];
    const sound = `The database ${path} is sound and writable. Format: ${version}.`;
    if (version < readMigrations().length) return [true, `${sound} psibot start will upgrade it.`];
    const games = allGames(sql);
    const unreadable = unreadableChannels(sql, systems, games);
    if (unreadable.length === 0) return [true, `${sound} Games: ${games.length}.`];
    const advice = 'Their GMs can use /game import, or you can restore a backup.';
    return [false, `The games in these channels are damaged: ${unreadable.join(', ')}. ${advice}`];
  } finally {
    sql.close();
  }
}

function checkDatabase(path: string, registry: Registry): Finding {
  try {
    return examineDatabase(path, registry);
  } catch (error) {
    return [false, databaseFailure(path, error).message];
  }
}

async function checkGateway(rest: REST): Promise<Finding> {
  const gateway = await fetchGateway(rest);
  const { remaining, total } = gateway.session_start_limit;
  const fault = await tryGateway(gateway);
  if (!fault) return [true, `The gateway answers. ${remaining} of the day’s ${total} logins are left.`];
  const advice = 'Let WebSockets through any firewall or proxy, or try again later.';
  return [false, `Cannot open the gateway ${gateway.url} (${fault}), so no command would reach the bot. ${advice}`];
}

async function checkDiscord({ token, api }: Config, registry: Registry, channelId?: string): Promise<Finding[]> {
  if (!token) return [[false, NO_TOKEN]];
  try {
    const rest = createRest({ token, api });
    const { id, name, faults } = await fetchApplication(rest);
    const registered = await fetchCommands(rest, id);
    const outdated = outdatedCommands(registered, definitionsOf(registry));
    const advice = `These commands are missing or out of date: ${outdated.join(', ')}. psibot start registers them.`;
    return [
      [true, `The token is that of ${name}. Invite it with ${inviteLink(id)}`],
      ...faults.map((fault): Finding => [false, fault]),
      await checkGateway(rest),
      outdated.length > 0 ? [false, advice] : [true, 'The registered commands match this release.'],
      ...(channelId ? await tryChannel(rest, channelId, id, commandIdsIn(registered, registry)) : []),
    ];
  } catch (error) {
    if (isTokenRejected(error)) return [[false, BAD_TOKEN]];
    return [[false, `Cannot reach Discord: ${reasonOf(error)}. Check the network and DISCORD_API_URL.`]];
  }
}

/** `psibot doctor` changes no game and does not log in to the gateway, so it can run while the bot is running. */
export async function runDoctor({ channel }: { channel?: string }): Promise<void> {
  const channelId = channel?.match(/^(?:<?#|.*\/channels\/\d+\/)?(\d{1,20})(?:>|\/\d+)?$/)?.[1];
  if (channel !== undefined && !channelId)
    throw new Failure(
      '--channel takes a channel’s id or link. In Discord, right-click the channel and choose Copy Link.',
    );
  const config = readConfig();
  const registry = registryOf(config.games);
  const findings = [checkDatabase(config.databasePath, registry), ...(await checkDiscord(config, registry, channelId))];
  const served = registry.systems.map(({ title }) => title).join(' and ');
  if (config.games) findings.unshift([true, `GAMES registers the commands of ${served} alone.`]);
  for (const [ok, text] of findings) console.log(`${ok ? 'ok ' : 'FIX'}  ${text}`);
  process.exitCode = findings.every(([ok]) => ok) ? 0 : 1;
}
