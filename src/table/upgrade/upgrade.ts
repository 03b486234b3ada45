import type { Fight } from '#rules/order-of-play';
import { GameFull } from '#rules/scene';
import { CHARACTER_LIMIT, type Character, characterIdsIn, type GameState, type Options } from '#rules/state';
import * as store from '#store/index';
import type { ActionOf } from '#table/action/action';
import type { ReplayableGame } from '#table/amend/replay';
import type { Call } from '#table/call';
import type { Button } from '#table/card/card';
import { botContext } from '#table/game/channels';
import type { Game, Services } from '#table/game/context';
import { columnsOf, storedState } from '#table/game/games';
import { stateSchema } from '#table/game/state';
import { type Entry, entrySchema, type Version } from '#table/journal/entry';
import { Journal } from '#table/journal/journal';
import { type OpenGame, openGame } from '#table/journal/open-game';
import type { Snapshot } from '#table/journal/snapshot';
import { notifyGms } from '#table/post/notices';
import type { System } from '#table/view/system';
import { type Named, parsedJson } from '#text';
import { makeFirstList } from './format-6.ts';
import type { UpgradeStep, Upgrading } from './step.ts';
import { stepsFrom, UPGRADE_STEPS, upgradeCall } from './steps.ts';

/** Data that is too damaged to upgrade is left as it is, and refused when it is read. */
function unlessDamaged<Old>(old: unknown, upgrade: (old: Old) => unknown): unknown {
  try {
    return upgrade(old as Old);
  } catch (error) {
    if (store.troubleOf(error)) throw error;
    return old;
  }
}

function upgradeSnapshot(step: UpgradeStep, system: System, settings: Options, snapshot: Snapshot): Snapshot {
  const upgradePart = (key: string, part: unknown): unknown => {
    if (key === 'fight') return step.fight ? step.fight(part as Fight) : part;
    if (key === 'settings') return step.settings?.(part as Options, system) ?? part;
    if (key === 'catalogue') return step.catalogue?.(part as Named[], system) ?? part;
    const isCharacter = part !== null && characterIdsIn([key]).length > 0;
    return (isCharacter && step.character?.(part as Character, system, settings)) || part;
  };
  return Object.fromEntries(Object.entries(snapshot).map(([key, part]) => [key, upgradePart(key, part)]));
}

/** Applies the upgrade steps to one game's stored parts. Both the database upgrade and /game import use it. */
export class Upgrader {
  readonly #steps: UpgradeStep[];
  /** The Discord channels in which the game's entries were made, oldest first. */
  readonly #channels = new Set<string>();

  constructor(
    private readonly system: System,
    private readonly format: number,
  ) {
    this.#steps = stepsFrom(format);
  }

  #walk<Part>(old: unknown, upgrade: (step: UpgradeStep, part: Part) => Part): unknown {
    return unlessDamaged(old, (part: Part) => this.#steps.reduce((upgraded, step) => upgrade(step, upgraded), part));
  }

  state(old: unknown): unknown {
    const { system } = this;
    return this.#walk<GameState>(old, (step, { characters, fight, settings, catalogue, ...rest }) => {
      if (characters.length > CHARACTER_LIMIT) throw new GameFull();
      const parts = upgradeSnapshot(step, system, settings, { fight, settings, catalogue });
      const upgraded = characters.map((character) => step.character?.(character, system, settings) ?? character);
      const state = { ...rest, ...parts, characters: upgraded } as GameState;
      return step.state?.(state) ?? state;
    });
  }

  /** Entries must be upgraded oldest first. */
  entry(old: unknown, game: Upgrading): unknown {
    return this.#walk<Entry>(old, (step, entry) => {
      if (step.closesUnknownThreads && typeof entry.channelId === 'string') this.#channels.add(entry.channelId);
      const snapshot = (parts: Snapshot | undefined): Snapshot | undefined =>
        parts && upgradeSnapshot(step, this.system, game.state.settings, parts);
      const version = <One extends Version>(one: One): One => ({
        ...one,
        call: step.call?.(one.call) ?? one.call,
        base: snapshot(one.base),
      });
      const { body: own } = entry;
      const body = own && { ...version(own), before: snapshot(own.before), replays: own.replays?.map(version) };
      const upgraded = { ...entry, body };
      return step.entry?.(upgraded, game) ?? upgraded;
    });
  }

  /** `call` can be missing, because a terminal's scrollback stores buttons without their calls. */
  buttons(old: unknown): unknown {
    return this.#walk<Partial<Button>[]>(old, (step, buttons) =>
      buttons.map((button) => {
        const upgraded = { ...button, call: button.call && (step.call?.(button.call) ?? button.call) };
        return step.button?.(upgraded) ?? upgraded;
      }),
    );
  }

  /** Call this after `finish`, once the game's state is stored too. */
  game(open: () => OpenGame, actionOf: ActionOf): void {
    const replayable = (): ReplayableGame => ({ ...open(), actionOf: (command) => actionOf(command, this.system.id) });
    for (const { game } of this.#steps) if (game) unlessDamaged(undefined, () => game(replayable()));
  }

  /** Call this after the game's entries and queued commands are in the database. */
  finish(sql: store.Sql, game: Pick<Game, 'id' | 'gms'>): void {
    for (const kept of store.keptCalls(sql, game.id)) {
      const call = unlessDamaged(parsedJson(kept.call), (old: Call) => upgradeCall(this.format, old));
      if (call) store.putKeptCall(sql, game.id, { ...kept, call: JSON.stringify(call) });
    }
    // Old formats did not record which channels were private. Assume that all are, except the channel where the game
    // began and those that the GM has linked to it.
    const [, ...laterChannels] = this.#channels;
    const linked = store.channelsOf(sql, game.id);
    for (const id of laterChannels) if (!linked.includes(id)) store.assumePrivate(sql, game.id, id);
    for (const notice of this.#steps.flatMap((step) => step.notice?.(this.system) ?? []))
      notifyGms(sql, game, notice.text, notice.button);
  }
}

/** The first format in which a game has a list of open decisions. */
const FORMAT_WITH_LIST = 6;

function upgradeGame(services: Services, actionOf: ActionOf, gameId: store.GameId, format: number): void {
  const { sql, systems } = services;
  const game = store.gameById(sql, gameId);
  const system = systems.find(({ id }) => id === game?.system);
  // The format is checked again, because another process may have upgraded the game since it was listed.
  if (!game || !system || game.format >= format) return;
  const upgrader = new Upgrader(system, game.format);
  const state = stateSchema(system).parse(upgrader.state(storedState(game, store.charactersOf(sql, game.id))));
  const journal = new Journal(sql, game.id);
  for (const { head, body, ...columns } of store.entryRows(sql, game.id)) {
    const old = { ...Object(parsedJson(head)), ...columns, body: body && parsedJson(body) };
    const { data } = entrySchema.safeParse(upgrader.entry(old, { state, earlier: (number) => journal.get(number) }));
    if (data) journal.put(data);
  }
  for (const id of store.buttonRowsOf(sql, game.id)) {
    const old = parsedJson(store.buttonsById(sql, id)?.buttons ?? '') ?? [];
    store.setButtonsColumn(sql, id, 'buttons', JSON.stringify(upgrader.buttons(old)));
  }
  store.updateGame(sql, game.id, columnsOf(state));
  for (const character of state.characters) store.putCharacter(sql, game.id, character.id, JSON.stringify(character));
  upgrader.finish(sql, game);

  const upgraded = { ...game, ...columnsOf(state) };
  const [channelId] = store.channelsOf(sql, game.id);
  const open = (): OpenGame =>
    openGame({ ...botContext(services, upgraded, channelId ?? ''), automatic: '' }, upgraded);
  upgrader.game(open, actionOf);
  if (channelId && game.format < FORMAT_WITH_LIST) unlessDamaged(undefined, () => makeFirstList(open()));
  store.setGameColumn(sql, gameId, 'format', format);
}

/**
 * Each game is upgraded in one transaction, so an interrupted upgrade is tried again at the next start. A damaged game
 * is skipped without stopping the others, and is upgraded once the host has repaired it.
 */
export function upgradeGames(services: Services, actionOf: ActionOf): void {
  const { sql } = services;
  const latest = Math.max(...UPGRADE_STEPS.map(({ format }) => format));
  for (const id of store.gamesBeforeFormat(sql, latest)) {
    try {
      store.waitingForUpgrade(sql.db, () => sql.atomically(() => upgradeGame(services, actionOf, id, latest)));
    } catch (error) {
      if (store.troubleOf(error)) throw error;
    }
  }
}
