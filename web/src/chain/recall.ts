// Games' events, as the index has them and as later blocks bring them.

import type { Address, Award } from '../../generated/core';
import { head } from './head';
import { askIndex, type Recalled, type Row } from './siteIndex';

const MOST_KEPT = 16;

interface Kept {
  row: Promise<Row | undefined>;
  /** Its events since it was asked for. */
  later: Recalled[];
}

const kept = new Map<string, Kept>();

const askAbout = (contract: Address, id: number) => askIndex<Row>(`games/${contract}/${id}`, { at: head.get().number });

/** The first topic of an event is its name, and the second its game. */
const topicOf = (id: number) => id.toString(16).padStart(8, '0').match(/../g)?.reverse().join('').padEnd(64, '0');

function keptOf(contract: Address, id: number): Kept {
  const place = `${contract} ${topicOf(id)}`;
  const game = kept.get(place) ?? { row: askAbout(contract, id), later: [] };
  kept.delete(place);
  if (kept.set(place, game).size > MOST_KEPT) kept.delete(kept.keys().next().value ?? '');
  return game;
}

head.subscribe(() => {
  const { number, time, events } = head.get();
  if (events === 'unknown') return kept.clear();
  for (const { contract, topics, data } of events)
    kept.get(`${contract} ${topics[1]}`)?.later.push({ block: number, time_ms: time, topics: topics.join(''), data });
});

export async function recall(contract: Address, id: number): Promise<Recalled[]> {
  const { row, later } = keptOf(contract, id);
  const events = (await row)?.events ?? [];
  // A block that the page has seen for itself needs no index.
  return [...events.filter(({ block }) => block < (later[0]?.block ?? Number.POSITIVE_INFINITY)), ...later];
}

export const awardsOf = ({ awards }: Row): Award[] =>
  awards.map(({ time_ms, rating, ...award }) => ({ ...award, rating: rating ?? undefined, at: time_ms }));

/** What a game that has been reported earned its players, if the index knows. */
export async function recallAwards(contract: Address, id: number): Promise<Award[] | undefined> {
  const known = await keptOf(contract, id).row;
  const row = known?.awards.length ? known : await askAbout(contract, id);
  return row?.awards.length ? awardsOf(row) : undefined;
}
