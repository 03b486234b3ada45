-- The open decisions: all that a game is waiting for someone to do or choose.
CREATE TABLE decisions (
  game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  kind TEXT NOT NULL,
  entry INTEGER NOT NULL,
  key TEXT NOT NULL,
  -- 1 if players must not learn of it.
  secret INTEGER NOT NULL,
  -- The real time at which the wait began.
  since INTEGER NOT NULL,
  reminded INTEGER NOT NULL,
  -- The other fields, as JSON.
  data TEXT NOT NULL,
  PRIMARY KEY (game_id, kind, entry, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX secret_decisions ON decisions (game_id) WHERE secret;

-- The entries that opened a decision which game time can end.
CREATE INDEX timed_openings ON entries (game_id, number) WHERE instr(head, '"until":');

-- Players get notices too. One that is for a GM may hold secrets, so it is shown only while its user is a GM.
ALTER TABLE notices ADD COLUMN for_gm INTEGER NOT NULL DEFAULT 1;
