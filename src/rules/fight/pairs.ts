/** Shares the longer list out among the shorter, in turn. */
export function paired<Attacker, Target>(
  attackers: readonly Attacker[],
  targets: readonly Target[],
): [Attacker, Target?][] {
  return Array.from({ length: Math.max(attackers.length, targets.length) }).flatMap(
    (_, index): [Attacker, Target?][] => {
      const attacker = attackers[index % attackers.length];
      return attacker ? [[attacker, targets[index % targets.length]]] : [];
    },
  );
}
