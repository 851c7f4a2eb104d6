// The connection to the node, which heals itself.

import { LegacyClient, WsProvider } from 'dedot';
import { store, until } from '../lib/store';
import { CheckMortality } from './mortality';
import { site } from './site';

const RETRY_MS = 1_000;

const provider = new WsProvider({ endpoint: site.node, retryDelayMs: RETRY_MS });

// An idle chain is no sign of a bad connection.
export const client = await LegacyClient.new({
  provider,
  stalingDetectionTimeout: 0,
  signedExtensions: { CheckMortality },
});

if (client.genesisHash !== site.genesis.toLowerCase()) {
  throw new Error('The node has another chain than the one that this site is for.');
}

export const online = store(true);

let reopening: ReturnType<typeof setTimeout> | undefined;

provider.on('disconnected', () => {
  online.set(false);
  // The provider does not come back by itself after a node has said goodbye.
  reopening = setTimeout(() => provider.connect(), 3 * RETRY_MS);
});
provider.on('reconnecting', () => clearTimeout(reopening));
provider.on('connected', async () => {
  clearTimeout(reopening);
  const genesis = await client.rpc.chain_getBlockHash(0).catch(() => undefined);
  if (genesis === client.genesisHash) online.set(true);
  else if (genesis) location.reload();
});

/** Makes a request that does no harm when made twice, and makes it again if the connection is lost. */
export async function ask<T>(request: () => Promise<T>): Promise<T> {
  for (;;) {
    await until(online, (is) => is);
    const loss = Promise.withResolvers<undefined>();
    const stop = online.subscribe(() => loss.resolve(undefined));
    const answer = await Promise.race([request().then((value) => ({ value })), loss.promise]).finally(stop);
    if (answer) return answer.value;
  }
}
