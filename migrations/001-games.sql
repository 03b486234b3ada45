-- Current state.

CREATE TABLE games (
  -- Never reused, so that nothing left over from a deleted game can reach a new one.
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  server_id TEXT NOT NULL,
  system TEXT NOT NULL,
  clock INTEGER NOT NULL,
  gms TEXT NOT NULL,
  settings TEXT NOT NULL,
  catalogue TEXT NOT NULL,
  board_channel_id TEXT,
  board_message_id TEXT
) STRICT;
CREATE INDEX games_by_server ON games (server_id);

CREATE TABLE channels (
  id TEXT PRIMARY KEY,
  game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX channels_by_game ON channels (game_id);

CREATE TABLE characters (
  game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  id INTEGER NOT NULL,
  data TEXT NOT NULL,
  PRIMARY KEY (game_id, id)
) STRICT;

-- Everyone who has taken part in a game, with the character they play by default.
CREATE TABLE seats (
  game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  user_id TEXT NOT NULL,
  character_id INTEGER,
  PRIMARY KEY (game_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);

-- The journal. The columns before `body` are all that a scan reads.

CREATE TABLE entries (
  game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  number INTEGER NOT NULL,
  undone_by INTEGER,
  message_id TEXT,
  head TEXT NOT NULL,
  -- NULL once /forget-me has scrubbed it.
  body TEXT,
  PRIMARY KEY (game_id, number)
) STRICT;

-- Dice. Nothing rewinds these tables: a reused roll number would repeat its faces.

CREATE TABLE secrets (
  game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  series INTEGER NOT NULL,
  stream TEXT NOT NULL CHECK (stream IN ('open', 'hidden')),
  state TEXT NOT NULL CHECK (state IN ('live', 'retired', 'revealed')),
  commitment TEXT NOT NULL,
  -- NULL where the game was exported before the secret was revealed.
  secret TEXT,
  count INTEGER NOT NULL,
  PRIMARY KEY (game_id, series)
) STRICT, WITHOUT ROWID;

CREATE TABLE rolls (
  game_id INTEGER NOT NULL,
  series INTEGER NOT NULL,
  n INTEGER NOT NULL,
  sizes TEXT NOT NULL,
  faces TEXT NOT NULL,
  PRIMARY KEY (game_id, series, n),
  FOREIGN KEY (game_id, series) REFERENCES secrets ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- Chat.

CREATE TABLE deliveries (
  id TEXT PRIMARY KEY,
  at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The buttons of one reply.
CREATE TABLE offers (
  id TEXT NOT NULL PRIMARY KEY,
  game_id INTEGER REFERENCES games ON DELETE CASCADE,
  channel_id TEXT NOT NULL,
  user_id TEXT NOT NULL,
  -- The newest entry when they were offered.
  after_entry INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  spent TEXT NOT NULL,
  buttons TEXT NOT NULL
) STRICT;
CREATE INDEX offers_by_game ON offers (game_id);
CREATE INDEX offers_by_expiry ON offers (expires_at);

-- Servers that have removed the bot.
CREATE TABLE departures (
  server_id TEXT PRIMARY KEY,
  at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
