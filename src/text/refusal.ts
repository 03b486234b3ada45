/** The request breaks a rule or cannot be understood. The message says what to do instead. */
export class Refusal extends Error {}

/** Returns what `work` returns, or the refusal that it throws. */
export function orRefusal<Value>(work: () => Value): Value | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export function unlessRefused<Value>(work: () => Value): Value | undefined {
  const result = orRefusal(work);
  return result instanceof Refusal ? undefined : result;
}
