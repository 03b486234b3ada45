/** Lengthens a game's journal to `entries` by repeating its last `pattern` of them, each with a true roll of its own. */
export function lengthen({ sql }, gameId, entries, pattern, seededDice) {
  const { series, secret, count } = sql.get(
    "SELECT series, secret, (SELECT max(n) FROM rolls WHERE game_id = secrets.game_id AND series = secrets.series) AS count FROM secrets WHERE game_id = ? AND state = 'live' AND stream = 'open'",
    gameId,
  );
  const { last } = sql.get('SELECT max(number) AS last FROM entries WHERE game_id = ?', gameId);
  sql.atomically(() => {
    for (let number = last + 1; number <= entries; number++) {
      const n = count + number - last;
      sql.run(
        `INSERT INTO entries (game_id, number, message_id, head, deflated_body)
         SELECT game_id, ?, ?, json_set(head, '$.at', head ->> 'at' + ?), deflated_body FROM entries WHERE game_id = ? AND number = ?`,
        ...[number, String(1400000000000000000n + BigInt(number) * 125_829_120_001n), BigInt(number * 30_011), gameId],
        last - ((number * 7919) % pattern),
      );
      sql.run('INSERT INTO rolls VALUES (?, ?, ?, ?, ?)', gameId, series, n, '[20]', `[${seededDice(secret, n)(20)}]`);
    }
  });
}
