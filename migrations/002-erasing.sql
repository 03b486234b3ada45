-- A game with no channel waits here to be erased in steps: it was deleted, or is an import that nobody has placed.
ALTER TABLE games ADD COLUMN erase_at INTEGER;
CREATE INDEX games_to_erase ON games (erase_at) WHERE erase_at IS NOT NULL;

-- A server that has only the commands never reports a removal. For it, `at` is when it was last heard from.
ALTER TABLE departures ADD COLUMN commands_only INTEGER NOT NULL DEFAULT 0;

-- A server that has played since it was taken for gone is of that kind.
UPDATE departures SET commands_only = 1, at = played.at
FROM (
  SELECT server_id, max(iif(json_valid(head), head ->> 'at', 0)) AS at
  FROM games JOIN entries ON game_id = games.id
  WHERE number = (SELECT max(number) FROM entries WHERE game_id = games.id)
  GROUP BY server_id
) AS played
WHERE played.server_id = departures.server_id AND played.at > departures.at;
