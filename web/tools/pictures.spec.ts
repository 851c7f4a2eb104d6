// Takes the README's pictures. Run it through `scripts/pictures`.

import { fileURLToPath } from 'node:url';
import { alternate, clickUntil, ROUT, race } from '../tests/support/games';
import { expect, test } from '../tests/support/test';
import type { Visitor } from '../tests/support/visitor';

const DESK = { viewport: { width: 1120, height: 700 } };

async function shoot({ page }: Visitor, name: string): Promise<void> {
  for (const tip of await page.getByRole('button', { name: 'Got it' }).all()) await tip.click();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: fileURLToPath(new URL(`../../docs/pictures/web-${name}.png`, import.meta.url)) });
}

test('pictures', async ({ site, browsers }) => {
  const [player, rival] = [await browsers.visit(site.url, DESK), await browsers.visit()];
  const italian = 'e2-e4 e7-e5 g1-f3 b8-c6 f1-c4 f8-c5 c2-c3 g8-f6 d2-d4 e5-d4'.split(' ');
  for (const [kind, colour, moves, square] of [
    ['checkers', 'Black', ROUT.slice(0, 6), '7'],
    ['chess', 'White', italian, 'f3'],
  ] as const) {
    await player.host(kind, colour, 10, true);
    await rival.join(player.path, 10);
    await alternate([player, rival], [...moves]);
    await player.move(square);
    await shoot(player, kind);
  }

  await (await player.go('/')).press('Race the bots');
  await player.id();
  await expect
    .poll(
      async () => {
        await race(player, '.log');
        for (const words of ['Choose for me', 'End the turn'])
          await player
            .button(words)
            .click({ timeout: 300 })
            .catch(() => undefined);
        return player.page.locator('.middle').textContent();
      },
      { intervals: [0] },
    )
    .toMatch(/Round [6-9]/);
  await expect(player.page.locator('.landing').first()).toBeVisible();
  await shoot(player, 'rhascau');

  await (await player.go('/')).press('Deal');
  await clickUntil(player, ['Play it', 'Hint'], '.pile .card + .card, .live-region .tip:not(:has(button))');
  await expect(player.button('Hint')).toBeEnabled();
  await shoot(player, 'solitaire');

  await (await player.go('/')).press('Start a fight');
  await player.press('Pause');
  await expect.poll(async () => (await site.run(`gangwars show ${await player.id()}`)).status).toBe('ended');
  await player.page.getByRole('slider').fill('9');
  await shoot(player, 'gangwars');

  await expect((await player.go('/')).page.locator('.entry').nth(5)).toBeVisible();
  await shoot(player, 'home');
});
