// A club's site on the internet, and the app on a phone.

import { startCaddy } from './support/caddy';
import { alternate, FOOLS_MATE } from './support/games';
import { reservePort } from './support/ports';
import { stop } from './support/site';
import { expect, test } from './support/test';

const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true, ignoreHTTPSErrors: true };

test.use({ blockMs: 0 });

test('behind Caddy the owner invites, two phones and a terminal play, and an account moves', async ({
  site,
  browser,
  browsers,
}) => {
  const url = `https://localhost:${await reservePort()}`;
  await site.kill();
  site.options = `--public ${url} --members`;
  await site.start();
  const [caddy, authority] = await startCaddy(site.folder, url, site.url);
  browsers.excuse(/403|WebSocket connection/);
  try {
    const owner = await browsers.visit(url, { ignoreHTTPSErrors: true });
    await owner.page.goto(site.signIn);
    await owner.sees('You can change these settings');
    expect(owner.page.url()).toBe(`${url}/#/operator`);
    await owner.page.locator('summary', { hasText: 'Chess' }).click();
    const chess = owner.page.locator('details[open]');
    await chess.getByLabel('Fee, in percent').fill('5');
    await chess.getByRole('button', { name: 'Save', exact: true }).click();
    await owner.sees('The change is made');
    await owner.page.getByLabel('For a person or a group').fill('<b>Tuesday</b>');
    await owner.press('Invite');
    const link = await owner.page.getByLabel('The link', { exact: true }).inputValue();
    await owner.inspect();
    await owner.agree('Close');
    await owner.inspect();

    const [white, black] = [await browsers.visit(url, PHONE), await browsers.visit(url, PHONE)];
    await white.page.goto(link);
    await (await black.go('/')).sees('For members only');
    await black.inspect();
    await black.page.getByLabel('Or paste the link here').fill(link);
    await black.press('Come in');
    await black.address();
    await white.host('chess', 'White', 10, true);
    await black.join('/chess/1', 10);
    await alternate([white, black], FOOLS_MATE);
    await expect(black.region('Result')).toContainText(/You won.*9\.5/);
    await (await white.go('/operator')).sees('only the owner can change them');

    const terminal = (command: string, more = { SSL_CERT_FILE: authority }) =>
      site.run(`${command} --suri //Cat`, 'terminal', { INKADE_SITE: link, ...more });
    await expect(terminal('faucet', { SSL_CERT_FILE: '' })).rejects.toThrow(/certificate/);
    await terminal('faucet');
    await white.host('checkers', 'Black', 5, true);
    await terminal('checkers join 1 --live --stake 5');
    await white.move('11-15');
    await expect.poll(async () => (await terminal('checkers show 1')).plies).toBe(1);
    await terminal('checkers move 1 23-18');

    await (await white.go('/wallet')).press('Play on another device');
    const moving = await white.page.getByLabel('The link', { exact: true }).inputValue();
    await white.inspect();
    const tablet = await browsers.visit(url, PHONE);
    await tablet.page.goto(moving);
    await tablet.sees('Use this account here?');
    await tablet.inspect();
    await tablet.agree('Use it');
    expect([await tablet.address(), tablet.page.url()]).toEqual([await white.address(), `${url}/#/`]);
    await white.page.close();
    await (await tablet.go('/checkers/1')).move('8-11');
    await expect.poll(async () => (await terminal('checkers show 1')).plies).toBe(3);

    await owner.region('Invitations').getByRole('button', { name: 'Revoke' }).click();
    await owner.agree('Revoke it');
    await black.sees('That invitation has been revoked');
    await owner.press('Sign out');
    await owner.sees('only the owner can change them');
  } finally {
    await Promise.all(browser.contexts().map((context) => context.close()));
    await stop(caddy);
  }
});

test('the app can be installed, and tells of a turn through its service worker', async ({ site, browsers }) => {
  const visitor = await browsers.visit();
  const { page } = visitor;
  // A headless browser grants no permission, and shows no notification.
  await page.addInitScript(() => {
    const notices: string[] = [];
    Object.defineProperty(Notification, 'permission', { get: () => 'default' });
    Notification.requestPermission = async () => 'granted';
    ServiceWorkerRegistration.prototype.showNotification = async function (title, options) {
      notices.push(`${this.active !== null} ${title} ${options?.tag}`);
    };
    Object.assign(window, { notices });
  });
  await visitor.host('chess', 'Black');
  const { url, errors, data = '' } = await (await page.context().newCDPSession(page)).send('Page.getAppManifest');
  const { start_url, display, icons } = JSON.parse(data);
  expect([errors, new URL(start_url, url).href, display]).toEqual([[], `${site.url}/`, 'standalone']);
  for (const { src } of icons) expect((await fetch(new URL(src, url))).headers.get('content-type')).toBe('image/png');

  await visitor.go('/wallet');
  const [worker] = await Promise.all([page.context().waitForEvent('serviceworker'), visitor.press('Notify me')]);
  await visitor.sees('Nothing can reach it once it is closed');
  await visitor.inspect();
  await page.evaluate(() => Object.defineProperty(document, 'hidden', { get: () => true }));
  await site.run('chess join 1 --suri //Bob');
  await site.run('chess move 1 e4 --suri //Bob');
  await expect
    .poll(() => page.evaluate('notices'))
    .toEqual([expect.stringMatching(/^true Your turn in Chess.* \/chess\/1$/)]);
  await worker.evaluate(
    "onnotificationclick({ notification: { tag: '/chess/1', close() {} }, waitUntil: (work) => work.catch(() => {}) })",
  );
  await expect(page).toHaveURL(/#\/chess\/1$/);
});
