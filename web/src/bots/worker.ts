// A bot's search, off the page's thread.

import loadCore, { chooseMove, type Kind } from '../../generated/core';

export interface Problem {
  kind: Kind;
  level: string;
  /** The game's positions so far. */
  fens: string[];
}

const loaded = loadCore();

addEventListener('message', async ({ data: { kind, level, fens } }: MessageEvent<Problem>) => {
  try {
    await loaded;
    postMessage(chooseMove(kind, level, fens, Math.random() * 2 ** 32));
  } catch (error) {
    reportError(error);
  }
});
