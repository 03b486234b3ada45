// Exports for the commands that manage games, channels and dice secrets. biome.json limits who may import them.

export { placeImport, stagedImport, stageImport } from './archive/import.ts';
export { type LobbyCommand, lobbyCommand } from './command/definition.ts';
export { GameContext } from './command/game-context.ts';
export { type Listing, labelled } from './command/listing.ts';
export { faultsIn, PROOF, readCommitment, type Series } from './dice/verify.ts';
export { gamesHere, link, linkedChannels, move, ownGame, unlink } from './game/channels.ts';
export type { RequestContext } from './game/context.ts';
export { createGame, type Game, gmsOf, playersIn, removeGame, systemOf } from './game/games.ts';
export { requireGame, requireGmOrManager } from './game/roles.ts';
export { requireFreeThread } from './game/threads.ts';
export { forgetUser, gamesKnowing } from './pipeline/forget.ts';
export { startButtons } from './prompts.ts';
