// A node that cannot be reached, that falls silent, or that has made many blocks while the page slept.

import { expect, test } from './support/test';

test.use({ blockMs: 0 });

test('a page that cannot reach its node says so, and goes on once it can', async ({ browsers }) => {
  const visitor = await browsers.visit();
  let isDown = true;
  await visitor.page.routeWebSocket(/./, (socket) => void (isDown ? socket.close() : socket.connectToServer()));
  for (const path of ['/chess', '/']) {
    await visitor.page.goto('about:blank');
    await visitor.go(path);
    await visitor.sees(/node at 127\.0\.0\.1:\d+ cannot be reached\. Trying again/);
    await visitor.inspect();
  }
  isDown = false;
  await visitor.address();
});

test('a subscription that the node drops in silence is made anew', async ({ site, browsers }) => {
  const visitor = await browsers.visit();
  let [connections, silenced] = [0, 0];
  await visitor.page.routeWebSocket(site.node, (socket) => {
    const number = ++connections;
    socket.connectToServer().onMessage((message) => {
      if (number !== silenced || !String(message).includes('"subscription"')) socket.send(message);
    });
  });
  await (await visitor.go('/')).address();
  silenced = connections;
  await site.run('checkers create --suri //Bob');
  await expect(visitor.region('Open tables')).toContainText('Checkers 1');
  expect(connections).toBeGreaterThan(silenced);
});

test('a page that wakes reads the newest block, and not each that it has missed', async ({ site, browsers }) => {
  const visitor = await browsers.visit();
  let backlog: (() => void)[] | undefined;
  let requests = 0;
  await visitor.page.routeWebSocket(site.node, (socket) => {
    const node = socket.connectToServer();
    socket.onMessage((message) => [requests++, node.send(message)]);
    node.onMessage((message) => void (backlog?.push(() => socket.send(message)) ?? socket.send(message)));
  });
  await (await visitor.go('/')).address();
  backlog = [];
  await site.rpc('dev_newBlocks', 1_000);
  await site.run('checkers create --suri //Bob');
  requests = 0;
  for (const deliver of backlog) deliver();
  backlog = undefined;
  await expect(visitor.region('Open tables')).toContainText('Checkers 1');
  expect(requests).toBeLessThan(500);
});
