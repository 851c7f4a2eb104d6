// The keys that this browser holds. No player's is ever overwritten or deleted.

import { bytesToHex } from '@noble/hashes/utils.js';
import { type Address, type Me, parseAddress, rootFor, rootsPurpose } from '../../generated/core';
import { randomHex } from '../lib/bytes';
import { deriveSecret, type Pair, pairFrom, type Scheme } from './schemes';
import { shelf } from './storage';

export interface Key extends Pair {
  address: Address;
}

export interface Burner {
  wallet: Address;
  seed: string;
  /** The secret of its hash chains. It follows from the wallet's key if that is here, and is otherwise drawn. */
  root: string;
  madeAt: number;
  /** Whether it has had a channel. */
  isUsed: boolean;
  /** Whether the player has said that its backup is safe. */
  isConfirmed?: boolean;
}

interface Marks {
  hasPhrase?: boolean;
  /** Whether it is the key of the site's owner, which plays no games. */
  isOwner?: boolean;
}

/** The wallets whose keys are in this browser, and the bots that play in it. */
export const seeds = shelf<{ scheme: Scheme; seed: string } & Marks>('key');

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
export function ownWallets(): Address[] {
  return Object.entries(seeds.read()).flatMap(([address, { scheme, isOwner }]) =>
    scheme === 'sr25519' && !isOwner ? [address] : [],
  );
}

export function seedOf(address: Address): string | undefined {
  return seeds.read()[address]?.seed;
}

/** Whether a wallet can be opened again from its phrase, and so needs neither a backup nor a channel. */
export const hasPhrase = (address: Address): boolean => seeds.read()[address]?.hasPhrase === true;

/** Whether it is a wallet that the site has made for a visitor. */
export const isGuest = (address: Address): boolean => seedOf(address) !== undefined && !hasPhrase(address);

export function keepKey(scheme: Scheme, seed = randomHex(32), marks: Marks = {}): Address {
  const { address } = keyFrom(scheme, seed);
  seeds.put(address, { ...seeds.read()[address], scheme, seed, ...marks });
  return address;
}

/** Keeps a burner, unless it is here already. */
export function keepBurner(burner: Burner): Address {
  const { address } = keyFrom('ecdsa', burner.seed);
  if (!burners.read()[address]) burners.put(address, burner);
  return address;
}

export function markBurner(address: Address, marks: Partial<Pick<Burner, 'isUsed' | 'isConfirmed'>>): void {
  const burner = burners.read()[address];
  if (burner) burners.put(address, { ...burner, ...marks });
}

const secrets = new Map<Address, string>();

function secretOf(wallet: Address): string | undefined {
  const held = secrets.has(wallet) ? undefined : seeds.read()[wallet];
  if (held?.scheme === 'sr25519') secrets.set(wallet, bytesToHex(deriveSecret(held.seed, rootsPurpose())));
  return secrets.get(wallet);
}

/** A wallet and its burners, the newest first. */
export function meOf(wallet: Address): Me {
  const own = Object.entries(burners.read()).filter(([, burner]) => burner.wallet === wallet);
  own.sort(([, a], [, b]) => b.madeAt - a.madeAt);
  return {
    wallet,
    hasKey: wallet in seeds.read() || wallet in burners.read(),
    hasPhrase: hasPhrase(wallet),
    secret: secretOf(wallet),
    burners: own.map(([burner, { root }]) => ({ burner, root })),
  };
}

/** A burner for a new channel. An earlier channel's may be the reason why that was closed. */
export function unusedBurner(wallet: Address): Address {
  const me = meOf(wallet);
  const spare = me.burners.find(({ burner }) => !burners.read()[burner]?.isUsed);
  if (spare) return spare.burner;
  const seed = randomHex(32);
  const root = me.secret ? rootFor(me, keyFrom('ecdsa', seed).address) : randomHex(32);
  return keepBurner({ wallet, seed, root, madeAt: Date.now(), isUsed: false });
}
