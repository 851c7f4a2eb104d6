// Whose games these are.

import { bytesToHex } from '@noble/hashes/utils.js';
import { decodeAddress } from 'dedot/utils';
import type { Address } from '../../generated/core';
import { head } from '../chain/head';
import { fundsQuery, queries, refresh, refreshInTurn } from '../chain/queries';
import { hasPlayMoney, post } from '../chain/site';
import { useStore } from '../lib/store';
import { burners, keepKey, seeds } from './keys';
import { exclusively } from './locks';
import { saved } from './storage';

export interface Wallet {
  address: Address;
  /** The extension that has its key. With none, the key is in this browser or out of reach. */
  extension?: string;
}

export const wallet = saved<Wallet | null>('wallet', null);

export function useAddress(): Address | undefined {
  return useStore(wallet)?.address;
}

/** The wallet, and every other that has played in this browser. */
export function useWalletsHere(): Address[] {
  const phrased = Object.entries(useStore(seeds)).flatMap(([address, { hasPhrase }]) => (hasPhrase ? [address] : []));
  const all = [useAddress() ?? [], Object.values(useStore(burners)).map((burner) => burner.wallet), phrased];
  return [...new Set(all.flat())];
}

/** The wallet's funds as they are this moment. */
export function readFunds(address: Address) {
  return queries.fetchQuery({ ...fundsQuery(address), queryKey: ['funds now', address], staleTime: 0 });
}

/** Asks for play money, and tells whether any came. */
export async function visitFaucet(address: Address): Promise<boolean> {
  const { sent } = await post<{ sent: string }>('faucet', { wallet: address });
  await refresh('wallet', address);
  return sent !== '0';
}

/** On play money, gives a visitor a wallet with money in it. */
export async function welcomeGuest(): Promise<void> {
  if (!hasPlayMoney) return;
  await exclusively('guest', async () => {
    const { address } = wallet.read() ?? { address: keepKey('sr25519') };
    if (!wallet.read()) wallet.set({ address });
    const { balance, channel } = await readFunds(address);
    if (balance === 0n && !channel) await visitFaucet(address);
  });
}

/** Reads the wallet's funds again whenever a block names it, as no contract tells of a payment. */
export function followBalance(): void {
  head.subscribe(() => {
    const address = wallet.get()?.address;
    if (address && head.get().raw.includes(bytesToHex(decodeAddress(address))))
      refreshInTurn('wallet', address, 'funds');
  });
}
