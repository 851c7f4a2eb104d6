// Wallet extensions, which put themselves into `window.injectedWeb3` at a time of their choosing.

import type { InjectedAccount, InjectedSigner, InjectedWindow } from 'dedot/types';
import { type Address, parseAddress } from '../../generated/core';

const LOOK_MS = 100;
const PATIENCE_MS = 3_000;
/** While a prompt is open no other game can move, so a signature that takes longer is dropped. */
const PROMPT_MS = 60_000;

const injected = () => (window as Partial<InjectedWindow>).injectedWeb3 ?? {};

export const extensionNames = (): string[] => Object.keys(injected());

async function enable(name: string) {
  for (let waited = 0; !injected()[name] && waited < PATIENCE_MS; waited += LOOK_MS) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
  const extension = injected()[name];
  if (!extension?.enable) throw new Error(`The wallet ${name} is not in this browser. Turn it on, and try again.`);
  return extension.enable('Inkade').catch(() => {
    throw new Error(`${name} did not let this site in. Allow it in the wallet's settings, and try again.`);
  });
}

export interface Offered {
  address: Address;
  name: string;
}

/** The accounts of an extension that can hold money on such a chain. */
export async function accountsOf(name: string): Promise<Offered[]> {
  const accounts: InjectedAccount[] = await (await enable(name)).accounts.get();
  const usable = accounts.filter((account) => account.type !== 'ethereum');
  return usable.map((account) => ({ address: parseAddress(account.address), name: account.name ?? 'Account' }));
}

/** An extension's signer, whose refusals are told in plain words. */
export async function signerOf(name: string): Promise<InjectedSigner> {
  const { signer } = await enable(name);
  const declined = () => new Error('Your wallet did not sign, so nothing was sent. Try again when you are ready.');
  return {
    async signPayload(payload) {
      const late = new Promise<undefined>((resolve) => setTimeout(resolve, PROMPT_MS, undefined));
      const signed = await Promise.race([signer.signPayload?.(payload), late]).catch(() => undefined);
      if (!signed) throw declined();
      return signed;
    },
  };
}
