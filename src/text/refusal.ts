/** The request breaks a rule or cannot be understood. The message says what to do instead. */
export class Refusal extends Error {}
