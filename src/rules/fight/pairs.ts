/** Pairs attackers with targets in order. The shorter list repeats until the longer one is used up. */
export function paired<Attacker, Target>(
  attackers: readonly Attacker[],
  targets: readonly Target[],
): [Attacker, Target?][] {
  const pairs: [Attacker, Target?][] = [];
  for (let index = 0; index < Math.max(attackers.length, targets.length); index++) {
    const attacker = attackers[index % attackers.length];
    if (attacker) pairs.push([attacker, targets[index % targets.length]]);
  }
  return pairs;
}
