/** The format of stored games, exports and button ids. Raising it needs a new step in ../upgrade/steps.ts. */
export const FORMAT_VERSION = 5;
