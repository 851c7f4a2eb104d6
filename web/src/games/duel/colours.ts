/** The choices of a side. */
export const COLOURS = [
  ['any', 'By chance'],
  ['white', 'White'],
  ['black', 'Black'],
] as const;
