// The names, markup and refusals that every layer uses.

export * from './figures.ts';
export * from './json.ts';
export * from './lookup.ts';
export * from './markup.ts';
export * from './name-lists.ts';
export * from './names.ts';
export * from './pairs.ts';
export * from './refusal.ts';
export * from './span.ts';
