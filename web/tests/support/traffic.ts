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
