// Asking the search for a bot's move, or for its judgement of a position.

import { queryOptions } from '@tanstack/react-query';
import type { Kind, Line } from '../../generated/core';
import type { Assessment } from '../../generated/search';

export interface Question {
  kind: Kind;
  /** The game's positions so far. */
  fens: string[];
  /** The bot that is to move, if one is. */
  level?: string;
  /** The move that has led to the last position. */
  action?: string;
}

export interface Judgement {
  /** White's, from -1 to 1. */
  prospects: number;
  words: string;
  best?: string;
  /** What is wrong with the move that has led here. */
  slip: ReturnType<Assessment['slip']>;
}

type Moves = Pick<Line, 'start' | 'plies'>;

let worker: Worker | undefined;

function ask<T>(kind: Kind, { start, plies }: Moves, level?: string): Promise<T> {
  worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const question: Question = {
    kind,
    fens: [start, ...plies.map(({ fen }) => fen)],
    level,
    action: plies.at(-1)?.action,
  };
  const [{ port1, port2 }, listening] = [new MessageChannel(), new AbortController()];
  return new Promise<T>((resolve, reject) => {
    const fail = () => {
      worker?.terminate();
      worker = undefined;
      reject(new Error('The bot could not be loaded. Reload the page to try again.'));
    };
    port1.onmessage = ({ data }) => ('answer' in data ? resolve(data.answer) : fail());
    worker?.addEventListener('error', fail, listening);
    worker?.postMessage(question, [port2]);
  }).finally(() => {
    listening.abort();
    port1.close();
  });
}

export const botMove = (kind: Kind, level: string, moves: Moves) => ask<string>(kind, moves, level);

/** Of the position after some moves. */
export const judgementQuery = (kind: Kind, moves: Moves) =>
  queryOptions({
    queryKey: ['judgement', kind, moves.start, moves.plies.map(({ action }) => action).join()],
    queryFn: () => ask<Judgement>(kind, moves),
  });
