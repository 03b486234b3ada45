/** The format of a game's stored JSON, of an export and of the call in a button's id. A change to it needs a step in ../upgrade/steps.ts. */
export const FORMAT_VERSION = 5;
