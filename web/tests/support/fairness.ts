import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import type { Recalled } from '../../src/chain/siteIndex';
import type { Site } from './site';
import type { Visitor } from './visitor';

/** For each game: what it draws, an event of its, and where in that a byte of chance is, in hex. */
const CHANCE = {
  // The first byte of a seat's link.
  rhascau: { things: 'roll', event: 'Played', byte: /(?<=^010000000[0-3]0[1-9]01)../ },
  // The last card that was turned.
  solitaire: { things: 'card', event: 'Replayed', byte: /..(?=.{8}$)/ },
  // The team that attacks first.
  gangwars: { things: 'round', event: 'Started', byte: /..(?=.{8}$)/ },
};

async function topicOf(kind: string, event: string): Promise<string> {
  const bundle = JSON.parse(
    await readFile(new URL(`../../../cli/artifacts/${kind}.contract`, import.meta.url), 'utf8'),
  );
  return bundle.spec.events.find(({ label }: { label: string }) => label === event).signature_topic.slice(2);
}

/** Asks whether a game that the node has forgotten was fair: first of the index, and then of one that changes a bit. */
export async function checkFairness(site: Site, visitor: Visitor, path: string, kind: keyof typeof CHANCE) {
  const { things, event, byte } = CHANCE[kind];
  const topic = await topicOf(kind, event);
  const flip = (digits: string) => (Number.parseInt(digits, 16) ^ 1).toString(16).padStart(2, '0');
  await site.outlastPruning();
  await visitor.go(path);
  await visitor.press('Was this fair?');
  await expect(visitor.page.getByRole('dialog')).toContainText(
    new RegExp(`It checks out\\. Every ${things} .*: [1-9]\\d* in all`),
  );
  await visitor.inspect();

  await visitor.page.route('**/api/games/*/*', async (route) => {
    const json = await (await route.fetch()).json();
    const lie = json.events.find(({ topics, data }: Recalled) => topics.startsWith(topic) && byte.test(data));
    lie.data = lie.data.replace(byte, flip);
    await route.fulfill({ json });
  });
  await visitor.page.reload();
  await visitor.press('Was this fair?');
  await expect(visitor.page.getByRole('dialog')).toContainText('It does not check out');
}
