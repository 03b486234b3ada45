-- New entries keep their body deflated. `body` stays for those of format 1, so that an upgrade rewrites no history.
ALTER TABLE entries ADD COLUMN deflated_body BLOB;

ALTER TABLE offers RENAME TO buttons;

-- A button that carries its meaning in its id has no row until it is pressed, and then only if it works once.
CREATE TABLE presses (
  game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  button TEXT NOT NULL,
  expires_at INTEGER NOT NULL,
  PRIMARY KEY (game_id, button)
) STRICT, WITHOUT ROWID;
CREATE INDEX presses_by_expiry ON presses (expires_at);
