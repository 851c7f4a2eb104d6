// A busy site, seen from far away.

import type { Site } from './site';
import type { Visitor } from './visitor';

/**
 * Call this before the visitor loads a page. While the function that it gives runs a step, every block opens a table,
 * and whatever needs a few answers of the node's takes longer than a block.
 */
export async function prepareRush(site: Site, visitor: Visitor) {
  let isBusy = false;
  await visitor.page.routeWebSocket(site.node, (socket) =>
    socket.connectToServer().onMessage((message) => void setTimeout(() => socket.send(message), isBusy ? 500 : 0)),
  );
  return async (step: () => Promise<void>): Promise<void> => {
    isBusy = true;
    const crowd = [1, 2, 3].map(async (number) => {
      const stranger = await site.player('stranger');
      while (isBusy) await site.run(`checkers create ${stranger.key}`, `stranger-${number}`);
    });
    await step().finally(() => {
      isBusy = false;
    });
    await Promise.all(crowd);
  };
}
