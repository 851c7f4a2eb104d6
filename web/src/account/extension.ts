// Wallet extensions, which put themselves into `window.injectedWeb3` at a time of their choosing.

import type { InjectedAccount, InjectedSigner, InjectedWindow } from 'dedot/types';
import { type Address, parseAddress } from '../../generated/core';
import { site } from '../chain/site';
import { store } from '../lib/store';
import { complain, reasonOf } from '../ui/toasts';

const LOOK_MS = 100;
const PATIENCE_MS = 3_000;

export const UNSIGNED = 'Your wallet did not sign, so nothing was sent.';

/** What the extension is being asked to sign, and the way to stop waiting for it. */
export const prompting = store<{ what: string; cancel(): void } | undefined>(undefined);

const injected = () => (window as Partial<InjectedWindow>).injectedWeb3 ?? {};

export const extensionNames = (): string[] => Object.keys(injected());

function failing(words: string) {
  return (error: unknown): never => {
    throw new Error(`${words} It says: ${reasonOf(error)}`);
  };
}

async function enable(name: string) {
  for (let waited = 0; !injected()[name] && waited < PATIENCE_MS; waited += LOOK_MS) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
  const extension = injected()[name];
  if (!extension?.enable) throw new Error(`The wallet ${name} is not in this browser. Turn it on, and try again.`);
  return extension.enable('Inkade').catch(failing(`${name} did not let this site in.`));
}

export interface Offered {
  address: Address;
  name: string;
}

function usable({ address, name = 'Account', type, genesisHash }: InjectedAccount): Offered[] {
  if (type === 'ethereum' || (genesisHash && genesisHash.toLowerCase() !== site.genesis.toLowerCase())) return [];
  try {
    return [{ address: parseAddress(address), name }];
  } catch {
    return [];
  }
}

/** The accounts of an extension that can sign on this chain. There is at least one. */
export async function accountsOf(name: string): Promise<Offered[]> {
  const all = await (await enable(name)).accounts.get().catch(failing(`${name} did not show its accounts.`));
  const accounts = all.flatMap(usable);
  if (accounts.length > 0) return accounts;
  throw new Error(
    all.length > 0
      ? `The accounts that ${name} shows are for other chains. Allow a Substrate account there on any chain, and try again.`
      : `${name} shows this site no account. Make or share one there, and try again.`,
  );
}

/** An extension's signer for one thing. It waits for as long as the player lets it. */
export async function signerOf(name: string, what: string): Promise<InjectedSigner> {
  const { signer } = await enable(name);
  return {
    async signPayload(payload) {
      if (!signer.signPayload) throw new Error(`${name} cannot sign transactions.`);
      const signing = signer.signPayload(payload).catch(failing(UNSIGNED));
      const dropped = Promise.withResolvers<never>();
      const cancel = () => {
        dropped.reject(new Error(`${what}: you called this off, so nothing was sent.`));
        const tellLate = () => complain(`${what}: this was signed after you had called it off, so it was not sent.`);
        signing.then(tellLate, () => undefined);
      };
      prompting.set({ what, cancel });
      return Promise.race([signing, dropped.promise]).finally(() => prompting.set(undefined));
    },
  };
}
