-- The format of the game's JSON. One that is behind is upgraded as the database is opened.
ALTER TABLE games ADD COLUMN format INTEGER NOT NULL DEFAULT 2;

-- The entry that was to come next when the last GM left. Whoever makes a character after that is a stranger still.
ALTER TABLE games ADD COLUMN gm_left_at INTEGER;
UPDATE games SET gm_left_at = (SELECT coalesce(max(number), 0) + 1 FROM entries WHERE game_id = games.id) WHERE gms = '[]';

-- 1 while a restored game has dice whose commitments no public card has shown.
ALTER TABLE games ADD COLUMN commitments_owed INTEGER NOT NULL DEFAULT 0;

-- Random. It tells an entry from the one that had its number before a backup was restored.
ALTER TABLE entries ADD COLUMN tag TEXT;
CREATE INDEX amendments ON entries (game_id, number) WHERE instr(head, '"amends":');

-- The threads in which a game has been used. `played` is 1 once an entry has been made there.
CREATE TABLE threads (
  game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  id TEXT NOT NULL,
  parent_id TEXT,
  private INTEGER NOT NULL,
  played INTEGER NOT NULL,
  PRIMARY KEY (game_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX threads_by_id ON threads (id);
INSERT INTO threads (game_id, id, private, played)
SELECT DISTINCT game_id, channel, 0, 1
FROM (SELECT game_id, iif(json_valid(head), head ->> 'channelId', NULL) AS channel FROM entries)
WHERE channel IS NOT NULL AND channel NOT IN (SELECT id FROM channels);

-- The private thread in which a command was kept, and so must be played.
ALTER TABLE kept_calls ADD COLUMN thread_id TEXT;

-- What a GM is to be told in private, with the reply to their next command.
CREATE TABLE notices (
  game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  user_id TEXT NOT NULL,
  text TEXT NOT NULL,
  -- As JSON.
  button TEXT,
  PRIMARY KEY (game_id, user_id, text)
) STRICT;

-- A wait no longer tracks whether the GM has heard of its obstacle. That is a notice.
INSERT OR IGNORE INTO notices (game_id, user_id, text)
SELECT game_id, gm.value, 'The bot cannot post for this game, so it sends no reminders and plays no turns. ' || obstacle
FROM waits JOIN games ON games.id = game_id, json_each(iif(json_valid(gms), gms, '[]')) AS gm
WHERE untold AND obstacle IS NOT NULL;
ALTER TABLE waits DROP COLUMN untold;

-- A reply's pings wait here until this time, in case the reply is never shown.
ALTER TABLE outbox ADD COLUMN held_until INTEGER NOT NULL DEFAULT 0;

-- How the front end can ask, after a kill, whether that reply was shown.
ALTER TABLE outbox ADD COLUMN receipt TEXT;

-- Format 1 kept its bodies as text.
UPDATE entries SET deflated_body = deflate(body) WHERE body IS NOT NULL AND deflated_body IS NULL;
ALTER TABLE entries DROP COLUMN body;
