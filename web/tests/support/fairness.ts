import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import type { Visitor } from './visitor';

/** For each game: what it draws, an event of its, and where in that a byte of chance is, in hex. */
const CHANCE = {
  // The first byte of a seat's link.
  rhascau: { things: 'rolls', event: 'Played', byte: '(?<=010000000[0-3]0[1-9]01)..(?=.{40,120}08TOPIC)' },
  // The last card that was turned.
  solitaire: { things: 'cards', event: 'Dealt', byte: '..(?=.{8}08TOPIC)' },
  // The team that attacks first.
  gangwars: { things: 'rounds', event: 'Started', byte: '..(?=.{8}08TOPIC)' },
};

async function topicOf(kind: string, event: string): Promise<string> {
  const bundle = JSON.parse(
    await readFile(new URL(`../../../cli/artifacts/${kind}.contract`, import.meta.url), 'utf8'),
  );
  return bundle.spec.events.find(({ label }: { label: string }) => label === event).signature_topic.slice(2);
}

/** Asks whether an ended game was fair: first of the node, and then of one that changes a bit of the game's past. */
export async function checkFairness(visitor: Visitor, path: string, kind: keyof typeof CHANCE): Promise<void> {
  const { things, event, byte } = CHANCE[kind];
  const chance = new RegExp(byte.replace('TOPIC', await topicOf(kind, event)));
  const flip = (digits: string) => (Number.parseInt(digits, 16) ^ 1).toString(16).padStart(2, '0');
  let isLying = false;
  await visitor.page.routeWebSocket(/./, (page) => {
    page.connectToServer().onMessage((message) => page.send(isLying ? String(message).replace(chance, flip) : message));
  });
  await visitor.go(path);
  await visitor.press('Was this fair?');
  await expect(visitor.page.getByRole('dialog')).toContainText(new RegExp(`It checks out\\. All [1-9]\\d* ${things}`));
  await visitor.inspect();

  isLying = true;
  await visitor.page.reload();
  await visitor.press('Was this fair?');
  await expect(visitor.page.getByRole('dialog')).toContainText('It does not check out');
}
