// The keys that this browser holds. None is ever overwritten or deleted.

import { bytesToHex } from '@noble/hashes/utils.js';
import { type Address, type Me, parseAddress } from '../../generated/core';
import { randomHex } from '../lib/bytes';
import { type Pair, pairFrom, type Scheme } from './schemes';
import { shelf } from './storage';

export interface Key extends Pair {
  address: Address;
}

export interface Burner {
  wallet: Address;
  seed: string;
  /** The secret of its hash chains. An extension cannot derive one, so it is drawn here. */
  root: string;
  madeAt: number;
  /** Whether it has had a channel. */
  isUsed: boolean;
  isBackedUp: boolean;
}

/** Guests' wallets, and the bots that play in this browser. */
const seeds = shelf<{ scheme: Scheme; seed: string }>('key');

export const burners = shelf<Burner>('burner');

export function keyFrom(scheme: Scheme, seed: string): Key {
  const pair = pairFrom(scheme, seed);
  return { ...pair, address: parseAddress(`0x${bytesToHex(pair.account)}`) };
}

/** The key of an account, if it is here. */
export function keyOf(address: Address): Key | undefined {
  const burner = burners.read()[address];
  const held = burner ? { scheme: 'ecdsa' as const, seed: burner.seed } : seeds.read()[address];
  return held && keyFrom(held.scheme, held.seed);
}

/** The wallets that were made in this browser, or restored to it. */
export function guests(): Address[] {
  return Object.entries(seeds.read()).flatMap(([address, { scheme }]) => (scheme === 'sr25519' ? [address] : []));
}

export function seedOf(address: Address): string | undefined {
  return seeds.read()[address]?.seed;
}

export function keepKey(scheme: Scheme, seed = randomHex(32)): Address {
  const { address } = keyFrom(scheme, seed);
  seeds.put(address, { scheme, seed });
  return address;
}

/** Keeps a burner, unless it is here already. */
export function keepBurner(burner: Burner): Address {
  const { address } = keyFrom('ecdsa', burner.seed);
  if (!burners.read()[address]) burners.put(address, burner);
  return address;
}

export function markBurner(address: Address, marks: Partial<Pick<Burner, 'isUsed' | 'isBackedUp'>>): void {
  const burner = burners.read()[address];
  if (burner) burners.put(address, { ...burner, ...marks });
}

/** A wallet and its burners, the newest first. */
export function meOf(wallet: Address): Me {
  const own = Object.entries(burners.read()).filter(([, burner]) => burner.wallet === wallet);
  own.sort(([, a], [, b]) => b.madeAt - a.madeAt);
  return {
    wallet,
    hasKey: wallet in seeds.read() || wallet in burners.read(),
    burners: own.map(([burner, { root }]) => ({ burner, root })),
  };
}

/** A burner for a new channel. An earlier channel's may be the reason why that was closed. */
export function unusedBurner(wallet: Address): Address {
  const spare = meOf(wallet).burners.find(({ burner }) => !burners.read()[burner]?.isUsed);
  const marks = { madeAt: Date.now(), isUsed: false, isBackedUp: false };
  return spare?.burner ?? keepBurner({ wallet, seed: randomHex(32), root: randomHex(32), ...marks });
}
