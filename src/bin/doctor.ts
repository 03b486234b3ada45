import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { commandIdsIn, fetchApplication, fetchCommands, inviteLink, outdatedCommands } from '#discord/application';
import { definitionsOf } from '#discord/definitions';
import { isTokenRejected } from '#discord/failures';
import { fetchGateway, tryGateway } from '#discord/gateway';
import { type Credentials, createRest } from '#discord/rest';
import { allGames } from '#store/games';
import { checkHealth } from '#store/health';
import { readMigrations } from '#store/migrate';
import { inspectDatabase } from '#store/open';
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
    const { version, damage } = checkHealth(sql);
    if (damage) return [false, `The database ${path} is damaged (${damage}). Restore a backup.`];
    const stray = version > 0 && strayGames(sql, registry);
    if (stray) return [false, stray];
    if (version < readMigrations().length)
      return [true, `The database ${path} is sound and writable. Format: ${version}. psibot start will upgrade it.`];
    const games = allGames(sql);
    const unreadable = unreadableChannels(sql, systems, games);
    if (unreadable.length > 0)
      return [
        false,
        `The games in these channels are damaged: ${unreadable.join(', ')}. Their GMs can use /game import, or you can restore a backup.`,
      ];
    return [true, `The database ${path} is sound and writable. Format: ${version}. Games: ${games.length}.`];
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

async function checkGateway(credentials: Credentials): Promise<Finding> {
  const gateway = await fetchGateway(createRest(credentials));
  const { remaining, total } = gateway.session_start_limit;
  const fault = await tryGateway(gateway);
  if (!fault) return [true, `The gateway answers. ${remaining} of the day’s ${total} logins are left.`];
  const advice = 'Let WebSockets through any firewall or proxy, or try again later.';
  return [false, `Cannot open the gateway ${gateway.url} (${fault}), so no command would reach the bot. ${advice}`];
}

async function checkDiscord(
  { token, api }: Config,
  registry: Registry,
  channelId: string | undefined,
): Promise<Finding[]> {
  if (!token) return [[false, NO_TOKEN]];
  try {
    const { id, name, faults } = await fetchApplication({ token, api });
    const registered = await fetchCommands(createRest({ token, api }), id);
    const outdated = outdatedCommands(registered, definitionsOf(registry));
    const advice = `These commands are missing or out of date: ${outdated.join(', ')}. psibot start registers them.`;
    return [
      [true, `The token is that of ${name}. Invite it with ${inviteLink(id)}`],
      ...faults.map((fault): Finding => [false, fault]),
      await checkGateway({ token, api }),
      outdated.length > 0 ? [false, advice] : [true, 'The registered commands match this release.'],
      ...(channelId ? await tryChannel({ token, api }, channelId, id, commandIdsIn(registered, registry)) : []),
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
  const served: Finding[] = config.games
    ? [[true, `GAMES registers the commands of ${registry.systems.map(({ title }) => title).join(' and ')} alone.`]]
    : [];
  const findings = [
    ...served,
    checkDatabase(config.databasePath, registry),
    ...(await checkDiscord(config, registry, channelId)),
  ];
  for (const [ok, text] of findings) console.log(`${ok ? 'ok ' : 'FIX'}  ${text}`);
  process.exitCode = findings.every(([ok]) => ok) ? 0 : 1;
}
