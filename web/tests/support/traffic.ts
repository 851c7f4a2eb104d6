// A hand on the line between a page and its node.

import type { Visitor } from './visitor';

/** A stake of 10 tokens, as a call of a contract encodes it. */
export const TEN_TOKENS = '0b00a0724e1809';

/** Holds each transaction of a page back until `before` has settled. It must be set before the page loads. */
export function intercept({ page }: Visitor, before: (transaction: string) => unknown): Promise<void> {
  return page.routeWebSocket(/./, (socket) => {
    const node = socket.connectToServer();
    socket.onMessage(async (message) => {
      if (String(message).includes('author_submitExtrinsic')) await before(String(message));
      node.send(message);
    });
  });
}

/**
 * Counts a page's serial round trips to its node and to the index. While it counts, all answers are held until both
 * sides have been quiet for a while, and then let through at once. It must be set before the page loads.
 */
export async function countTrips({ page }: Visitor) {
  let held: (() => unknown)[] | undefined;
  let [stirred, hasAnswer] = [0, false];
  const stir = () => {
    stirred = performance.now();
  };
  const pass = (deliver: () => unknown, isAnswer: boolean) => {
    stir();
    hasAnswer ||= isAnswer;
    held ? held.push(deliver) : deliver();
  };
  page.on('request', stir).on('requestfinished', stir);
  await page.routeWebSocket(/./, (socket) => {
    const node = socket.connectToServer();
    socket.onMessage((message) => [stir(), node.send(message)]);
    node.onMessage((message) => pass(() => socket.send(message), /"id":/.test(String(message))));
  });
  await page.route('**/api/**', async (route) => {
    const response = await route.fetch().catch(() => undefined);
    pass(() => route.fulfill({ response }).catch(() => undefined), true);
  });

  return async (action: () => Promise<unknown>, quietMs: number): Promise<number> => {
    let [trips, isDone] = [0, false];
    [held, hasAnswer] = [[], false];
    const doing = action().finally(() => {
      isDone = true;
    });
    while (!isDone) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      if (isDone || performance.now() - stirred < quietMs) continue;
      trips += Number(hasAnswer);
      hasAnswer = false;
      stir();
      for (const deliver of held.splice(0)) deliver();
    }
    for (const deliver of held) deliver();
    held = undefined;
    return doing.then(() => trips);
  };
}
