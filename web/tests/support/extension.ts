// A stand-in for a wallet extension. It signs as the real ones do, with `@polkadot/api`.

import type { BrowserContext } from '@playwright/test';
import { Keyring } from '@polkadot/api';
import { type Site, TOKEN } from './site';

export const NAME = 'stand-in';

export interface Extension {
  address: string;
  /** How often it has been asked to sign. */
  prompts: number;
  /** The first prompt that it rejects. */
  rejectsFrom: number;
}

/** It shows itself on `window.inject()`, and unless it is late also as each page loads. */
export async function install(context: BrowserContext, site: Site, isLate = false): Promise<Extension> {
  const { registry } = await site.api();
  const pair = new Keyring({ type: 'sr25519' }).addFromUri(`//${crypto.randomUUID()}`);
  const extension = { address: pair.address, prompts: 0, rejectsFrom: Number.POSITIVE_INFINITY };
  await site.setBalance(pair.address, 1_000n * TOKEN);
  await context.exposeFunction('signPayload', (payload: { version: number }) => {
    extension.prompts++;
    if (extension.prompts >= extension.rejectsFrom) throw new Error('Cancelled');
    return { id: extension.prompts, ...registry.createType('ExtrinsicPayload', payload, payload).sign(pair) };
  });
  await context.addInitScript(
    ([name, address, isLate]) => {
      const accounts = { get: async () => [{ address, name: 'Savings', type: 'sr25519' }] };
      const enable = async () => ({ accounts, signer: { signPayload: Reflect.get(window, 'signPayload') } });
      const inject = () => Object.assign(window, { injectedWeb3: { [name]: { version: '1', enable } } });
      Object.assign(window, { inject });
      if (!isLate) inject();
    },
    [NAME, pair.address, isLate] as const,
  );
  return extension;
}
