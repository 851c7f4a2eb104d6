// A mouse and fingers, for what a click cannot stand for.

import { expect, type Locator } from '@playwright/test';
import type { Visitor } from './visitor';

export const SMALL_PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };

export async function middleOf(thing: Locator): Promise<{ x: number; y: number }> {
  const { x = 0, y = 0, width = 0, height = 0 } = (await thing.boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

/** Drags from one square to another, and does something before letting go. */
export async function carry(player: Visitor, from: string, to: string, meanwhile?: () => Promise<void>): Promise<void> {
  const [{ mouse }, start, end] = [player.page, await middleOf(player.square(from)), await middleOf(player.square(to))];
  await mouse.move(start.x, start.y);
  await mouse.down();
  await mouse.move(end.x, end.y, { steps: 3 });
  await meanwhile?.();
  await mouse.up();
}

/** Holds some things to be whole on the first screen, and keeps a picture of that if pictures are wanted. */
export async function expectFirstScreen({ page }: Visitor, name: string, things: Locator[]): Promise<void> {
  await page.evaluate(() => scrollTo(0, 0));
  for (const thing of things) await expect(thing).toBeVisible();
  if (process.env.INKADE_SHOTS) await page.screenshot({ path: `${process.env.INKADE_SHOTS}/first-${name}.png` });
  for (const thing of things) await expect(thing).toBeInViewport({ ratio: 0.99, timeout: 5_000 });
}
