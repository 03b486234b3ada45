ALTER TABLE seats ADD COLUMN pings TEXT;

-- A fight's wait for its players, in real time. `obstacle` says why the bot cannot post there, if it cannot.
CREATE TABLE waits (
  game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
  due_at INTEGER,
  data TEXT NOT NULL,
  obstacle TEXT,
  untold INTEGER NOT NULL
) STRICT;
CREATE INDEX waits_by_due ON waits (due_at) WHERE due_at IS NOT NULL;

-- Commands that wait for their character's turn.
CREATE TABLE kept_calls (
  game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  character_id INTEGER NOT NULL,
  user_id TEXT NOT NULL,
  call TEXT NOT NULL,
  PRIMARY KEY (game_id, character_id)
) STRICT, WITHOUT ROWID;

-- What the bot owes a channel beyond its replies. A row goes once Discord has the message.
CREATE TABLE outbox (
  id INTEGER PRIMARY KEY,
  game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  channel_id TEXT NOT NULL,
  nonce TEXT NOT NULL,
  entry INTEGER,
  message TEXT NOT NULL
) STRICT;
CREATE INDEX outbox_by_game ON outbox (game_id);
