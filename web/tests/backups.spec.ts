// Keys that outlast the browser's data: backups, and wallets with a phrase.

import jsQR from 'jsqr';
import { NAME } from './support/extension';
import { alternate, FOOLS_MATE } from './support/games';
import { TOKEN } from './support/site';
import { expect, test } from './support/test';
import type { Visitor } from './support/visitor';

const restore = ({ page }: Visitor, text: string) =>
  page
    .getByLabel('Restore a backup')
    .setInputFiles({ name: 'a.json', mimeType: 'text/plain', buffer: Buffer.from(text) });

test('cleared storage is recovered from the backup, and without one the wallet finishes a duel', async ({
  site,
  browsers,
}) => {
  const [[holder, extension], guest] = [await browsers.holder(), await browsers.visit()];
  await holder.setUp();
  await holder.host('chess', 'Black', 10);
  const { path } = holder;
  await guest.join(path, 10);
  const wallet = await guest.address();
  const { text } = await guest.backUp();

  await guest.forget();
  await expect.poll(() => guest.address()).not.toBe(wallet);
  await restore(guest, text.slice(0, -20));
  await guest.sees('not an Inkade backup, or it is damaged');
  await restore(guest, text.replace('"version": 1', '"version": 2'));
  await guest.sees('from a newer Inkade');
  await restore(guest, `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  await guest.sees('is restored, with its own key and the key of its channel');
  await expect.poll(() => guest.address()).toBe(wallet);
  await guest.go(path);

  await holder.forget();
  await holder.connect();
  await restore(await holder.go('/wallet'), text);
  await holder.sees("That backup is another wallet's");
  await holder.go(path);
  await holder.sees('your wallet will ask you to sign each move');
  const [before, prompts] = [await site.balance(extension.address), extension.prompts];
  await alternate([guest, holder], FOOLS_MATE);
  await holder.sees('You won');
  expect(extension.prompts).toBe(prompts + FOOLS_MATE.length / 2);
  expect(await site.balance(extension.address)).toBeGreaterThan(before + 19n * TOKEN);
});

test('a guest with no channel has a backup, which counts once it is confirmed, and can be pasted', async ({
  browsers,
}) => {
  const guest = await (await browsers.visit()).go('/wallet');
  const wallet = await guest.address();
  await guest.sees("This browser has not agreed to keep this site's data");
  await guest.press('Save a backup');
  await expect(guest.button(/^I have checked/)).toBeDisabled();
  await guest.download('Download');
  await guest.page.keyboard.press('Escape');
  await guest.page.reload();
  await expect(guest.region('Backup')).toContainText('has no backup');
  await guest.press('Save a backup');
  await guest.agree('Copy');
  await guest.inspect();
  await guest.agree('I have checked');
  await expect(guest.region('Backup')).toContainText('You have saved a backup');

  await guest.forget();
  await expect.poll(() => guest.address()).not.toBe(wallet);
  await guest.page.getByText('Or paste a backup').click();
  const field = guest.page.getByLabel('Its text');
  await field.press('ControlOrMeta+V');
  await field.fill((await field.inputValue()).replaceAll(/"(\w+)"/g, '“$1”').replaceAll(' ', '\u00a0'));
  await guest.press('Restore it');
  await guest.sees('is restored, with its own key.');
  await expect.poll(() => guest.address()).toBe(wallet);
});

test('a backup takes nobody from a game unasked, and the games of the wallet that is left are still tended', async ({
  site,
  browsers,
}) => {
  const [player, other, rival] = [await browsers.visit(), await browsers.visit(), await site.player('rival')];
  await (await other.go('/')).address();
  const { text } = await other.backUp();
  await site.ignoreHalts('chess');
  await player.host('chess', 'White', 10);
  const [wallet, path] = [await player.address(), player.path];
  await site.run(`chess join 1 --stake 10 ${rival.key}`);

  await restore(await player.go('/wallet'), text);
  await player.sees('a game that is not over');
  await player.agree('Not now');
  expect(await player.address()).toBe(wallet);
  await restore(player, text);
  await player.agree('Leave them');
  await expect.poll(() => player.address()).toBe(await other.address());

  await player.page.getByRole('link', { name: 'Your turn' }).click();
  await player.inspect();
  await player.press('Use that wallet');
  await player.move('e2-e4');
  await expect.poll(async () => (await site.run('chess show 1')).plies).toBe(1);
  await site.run(`chess move 1 e5 ${rival.key}`);
  await player.move('d2-d4');
  await expect.poll(async () => (await site.run('chess show 1')).plies).toBe(3);
  await restore(await player.go('/wallet'), text);
  await player.agree('Leave them');
  await player.sees('already had all that is in that backup');
  await site.rpc('dev_advanceTime', 700_000);
  await expect((await player.go(path)).region('Result')).toContainText('On time');
  expect((await site.run('chess show 1')).winner).toBe('white');
});

test('closing says what it cannot reach, which a backup brings back, and the wallet is asked for when needed', async ({
  site,
  browsers,
}) => {
  const [holder, extension] = await browsers.holder();
  const { text } = await holder.setUp();
  const burner = await site.burnerOf(extension.address);
  await holder.forget();
  await holder.connect();
  await holder.press('Close');
  await holder.sees("in the key's pocket is out of reach");
  await holder.inspect();
  await holder.agree('Close it');
  await holder.press('Open a channel');
  await holder.agree('Sign once and play');
  await holder.sees('Good until');
  const current = await holder.backUp();
  await restore(holder, text);
  await holder.sees('That backup is of an earlier channel');
  await holder.press('Finish closing it');
  await expect.poll(() => site.balance(burner)).toBe(0n);

  await holder.forget();
  await restore(holder, current.text);
  await holder.sees('The wallet itself is not connected');
  await holder.inspect();
  await holder.go(`/player/${extension.address}`);
  await holder.press('Mint the badge');
  await holder.agree(`Use ${NAME}`);
  await expect(holder.page.getByAltText('The badge of SER', { exact: true })).toBeVisible();
});

async function scan({ page }: Visitor): Promise<string | undefined> {
  const side = 400;
  const pixels = await page.locator('svg.qr').evaluate((svg: SVGSVGElement, side) => {
    const canvas = new OffscreenCanvas(side, side).getContext('2d') as OffscreenCanvasRenderingContext2D;
    Object.assign(canvas, { fillStyle: '#fff' }).fillRect(0, 0, side, side);
    canvas.scale(side / svg.viewBox.baseVal.width, side / svg.viewBox.baseVal.width);
    Object.assign(canvas, { fillStyle: '#000' }).fill(new Path2D(svg.querySelector('path')?.getAttribute('d') ?? ''));
    return [...canvas.getImageData(0, 0, side, side).data];
  }, side);
  return jsQR(Uint8ClampedArray.from(pixels), side, side)?.data;
}

test('a wallet is made in the browser, funded, and opened from its phrase in the middle of a staked game', async ({
  site,
  browsers,
}) => {
  const [url, rival] = [await site.serve(), await site.player('rival')];
  const phone = await (await browsers.visit(url)).go('/wallet');
  await phone.press('Connect');
  await phone.agree('Make a wallet here');
  const list = phone.page.getByRole('list', { name: 'Phrase' }).getByRole('listitem');
  await expect(list).toHaveCount(12);
  const words = await list.allTextContents();
  await phone.inspect();
  await phone.agree('I have written them down');
  await phone.agree('Make the wallet');
  await phone.sees('That is not word');
  await phone.inspect();
  for (const field of await phone.page.getByLabel(/^Word/).all())
    await field.fill(words[Number(await field.getAttribute('name'))] ?? '');
  await phone.agree('Make the wallet');
  const phrase = { INKADE_SURI: words.join(' ') };
  const { address } = await site.run('key show', 'own', phrase);
  expect(await scan(phone)).toBe(address);
  await phone.inspect();

  await phone.order('chess', 'White', 10);
  await phone.sees('There is not enough money for this. Your wallet has 0 UNIT');
  await site.run(`send ${address} 50 ${rival.key}`);
  // The site with play money has the referee.
  const open = async (typed: string) => {
    const visitor = await (await browsers.visit()).go('/wallet');
    await visitor.press('Use another wallet');
    await visitor.agree('Open a wallet from its phrase');
    for (const [text, objection] of [
      [words.slice(1).join(' '), 'this has 11'],
      [words.with(4, 'inkade').join(' '), 'Word 5 is not one'],
      [Array(12).fill('abandon').join(' '), 'These words are not a phrase'],
      [typed, undefined],
    ]) {
      await visitor.page.getByLabel('Its phrase').fill(text ?? '');
      await visitor.agree('Open the wallet');
      if (objection) await visitor.sees(objection);
    }
    await expect.poll(() => visitor.address()).toBe(address);
    return visitor;
  };
  const first = await open(words.join(' '));
  await first.host('chess', 'Black', 10, true);
  await site.run(`chess join 1 --live --stake 10 ${rival.key}`);
  await site.run(`chess move 1 f3 ${rival.key}`);
  await first.move('e7-e5');
  await expect.poll(async () => (await site.run('chess show 1')).plies).toBe(2);
  await first.page.close();
  await site.run(`chess move 1 a3 ${rival.key}`);
  await site.run('chess move 1 a6', 'own', phrase);
  await site.run(`chess move 1 g4 ${rival.key}`);
  const second = await open(words.map((word, place) => `${place + 1}. ${word.toUpperCase()}`).join('\n'));
  await (await second.go('/chess/1')).move('d8-h4');
  await expect(second.region('Result')).toContainText('You won');

  const before = await site.balance(rival.address);
  await (await phone.go('/wallet')).press('Send money');
  await phone.page.getByLabel('To this address').fill(rival.address);
  await phone.page.getByLabel('Amount').fill('55');
  await phone.agree('Send it');
  await phone.sees('55 UNIT has gone to');
  expect(await site.balance(rival.address)).toBe(before + 55n * TOKEN);
});
