// Exports for the commands that manage games, channels and dice secrets. biome.json limits who may import them.

export { placeImport, stagedImport, stageImport } from './archive/import.ts';
export { type LobbyCommand, lobbyCommand } from './command/definition.ts';
export { GameContext } from './command/game-context.ts';
export { type Listing, labelled } from './command/options.ts';
export { faultsIn, PROOF, readCommitment, type Series } from './dice/verify.ts';
export { gamesHere, link, linkedChannels, move, ownGame, requireFreeThread, unlink } from './game/channels.ts';
export type { Game, RequestContext } from './game/context.ts';
export { createGame, playersIn, removeGame, systemOf } from './game/games.ts';
export { gmsOf, requireGame, requireGmOrManager } from './game/roles.ts';
export { forgetUser, gamesKnowing } from './pipeline/forget.ts';
export { startButtons } from './prompts.ts';
