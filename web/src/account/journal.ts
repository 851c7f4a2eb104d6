// The transactions that a fork could still drop, so that they can be sent again.

import { settled } from '../chain/announcements';
import { ask } from '../chain/connection';
import { head } from '../chain/head';
import { shelves } from './notes';
import { shelf } from './storage';

interface Entry {
  transaction: string;
  order: number;
  /** The newest block when it was last heard of. Once that is final, so is the transaction. */
  number: number;
  hash: string;
}

const journal = shelf<Entry>('journal');

const entries = () => Object.values(journal.read()).sort((a, b) => a.order - b.order);

/** The oldest first. */
export const recorded = (): string[] => entries().map(({ transaction }) => transaction);

export function record(name: string, transaction?: string): void {
  if (!transaction) return void journal.remove(name);
  const { number, hash } = settled.get().number > head.get().number ? settled.get() : head.get();
  const order = journal.read()[name]?.order ?? (entries().at(-1)?.order ?? 0) + 1;
  journal.put(name, { transaction, order, number, hash });
}

async function forgetIfFinal([name, { number, hash }]: [string, Entry]): Promise<void> {
  const final = settled.get();
  if (number > final.number) return;
  const lasting = number === final.number ? final.hash : await ask('chain_getBlockHash', number);
  if (lasting !== hash || journal.read()[name]?.hash !== hash) return;
  journal.remove(name);
  for (const place of Object.keys(shelves.unfinal.read())) if (place.endsWith(name)) shelves.unfinal.remove(place);
}

settled.subscribe(() => void Promise.allSettled(Object.entries(journal.read()).map(forgetIfFinal)));
