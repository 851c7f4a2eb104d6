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
  /** Its prompts stay open until this settles. */
  gate?: Promise<void>;
}

/** It shows itself on `window.inject()`, and unless it is late also as each page loads. */
export async function install(context: BrowserContext, site: Site, isLate = false): Promise<Extension> {
  const { registry } = await site.api();
  const pair = new Keyring({ type: 'sr25519' }).addFromUri(`//${crypto.randomUUID()}`);
  const extension: Extension = { address: pair.address, prompts: 0, rejectsFrom: Number.POSITIVE_INFINITY };
  await site.setBalance(pair.address, 1_000n * TOKEN);
  await context.exposeFunction('signPayload', async (payload: { version: number }) => {
    if (++extension.prompts >= extension.rejectsFrom) throw new Error('The account is locked');
    await extension.gate;
    return { id: extension.prompts, ...registry.createType('ExtrinsicPayload', payload, payload).sign(pair) };
  });
  await context.addInitScript(
    ([name, address, isLate]) => {
      // A real wallet also has accounts that cannot sign here.
      const others = [
        { address: '0x52908400098527886E0F7030069857D2E4169EE7', name: 'Ether' },
        { address: 'UQBvW8Z5huBkMJYdnfAEM5JqTNkuWX3diqYENkWsIL0XggGG', name: 'Ton', type: 'ton' },
        { address: '5FHneW46xGXgs5mUiveU4sbTyGBzmstUspZC92UhjJM694ty', genesisHash: `0x${'91'.repeat(32)}` },
      ];
      const accounts = { get: async () => [...others, { address, name: 'Savings', type: 'sr25519' }] };
      const enable = async () => ({ accounts, signer: { signPayload: Reflect.get(window, 'signPayload') } });
      const inject = () => Object.assign(window, { injectedWeb3: { [name]: { version: '1', enable } } });
      Object.assign(window, { inject });
      if (!isLate) inject();
    },
    [NAME, pair.address, isLate] as const,
  );
  return extension;
}
