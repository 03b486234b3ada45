-- The entries that made a player's character into an NPC.
CREATE INDEX concealments ON entries (game_id, number) WHERE instr(head, '"conceals":');

-- 1 where a thread is taken to be private because nothing says that it is public. The next command there settles it.
ALTER TABLE threads ADD COLUMN assumed INTEGER NOT NULL DEFAULT 0;
