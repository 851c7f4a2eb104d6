// The search, off the page's thread.

import load, { Assessment, chooseMove } from '../../generated/search';
import type { Judgement, Question } from './search';

const loaded = load();

/** The last few positions, as a review needs each twice. */
const known = new Map<string, Assessment>();
const KEPT = 8;

function assess(kind: string, fens: string[]): Assessment {
  const found = known.get(fens.join()) ?? new Assessment(kind, fens);
  known.set(fens.join(), found);
  for (const key of [...known.keys()].slice(0, -KEPT)) known.delete(key);
  return found;
}

function answer({ kind, fens, level, action }: Question): string | Judgement {
  if (level) return chooseMove(kind, level, fens, Math.random() * 2 ** 32);
  const before = action ? assess(kind, fens.slice(0, -1)) : undefined;
  const now = assess(kind, fens);
  return { prospects: now.prospects(), words: now.words(), best: now.best(), slip: before?.slip(action ?? '', now) };
}

addEventListener('message', ({ data, ports: [port] }: MessageEvent<Question>) =>
  loaded.then(() => port?.postMessage({ answer: answer(data) })).catch(() => port?.postMessage({})),
);
