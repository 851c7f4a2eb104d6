// Ports that stay free until a test listens on them, and between a stop and a restart.

import { once } from 'node:events';
import { createServer } from 'node:net';

/** Each worker has so many of its own, below those that the system gives out for port 0. */
const COUNT = 250;
const FIRST = 20_000 + COUNT * Number(process.env.TEST_PARALLEL_INDEX ?? 0);

let tried = 0;

export async function reservePort(): Promise<number> {
  for (let left = COUNT; left > 0; left--) {
    const port = FIRST + (tried++ % COUNT);
    const server = createServer().listen(port, '127.0.0.1');
    const isFree = await once(server, 'listening').catch(() => false);
    await once(server.close(), 'close');
    if (isFree) return port;
  }
  throw new Error('No port is free');
}
