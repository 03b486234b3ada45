// The queries and the connection that the table uses. Only the host's commands open or migrate a database.

export * from './backup.ts';
export * from './buttons.ts';
export * from './characters.ts';
export * from './decisions.ts';
export * from './deliveries.ts';
export * from './dice.ts';
export * from './entries.ts';
export * from './games.ts';
export * from './ids.ts';
export * from './notices.ts';
export * from './outbox.ts';
export * from './seats.ts';
export * from './servers.ts';
export * from './sql.ts';
export * from './threads.ts';
export * from './waits.ts';
