/** The format of stored games, exports and button ids. When you raise it, add a migration to ../upgrade/steps.ts. */
export const FORMAT_VERSION = 7;
