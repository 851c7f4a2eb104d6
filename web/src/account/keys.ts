// The keys that this browser holds. None is ever overwritten or deleted.

import { secp256k1 } from '@noble/curves/secp256k1.js';
import { blake2b } from '@noble/hashes/blake2.js';
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import * as sr25519 from '@scure/sr25519';
import { type Address, type Me, parseAddress } from '../../generated/core';
import { randomHex } from '../lib/bytes';
import { shelf } from './storage';

export type Scheme = 'sr25519' | 'ecdsa';

export interface Key {
  address: Address;
  scheme: Scheme;
  publicKey: Uint8Array;
  sign(message: Uint8Array): Uint8Array;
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

export const hash = (bytes: Uint8Array): Uint8Array => blake2b(bytes, { dkLen: 32 });

const addressOf = (account: Uint8Array): Address => parseAddress(`0x${bytesToHex(account)}`);

export function keyFrom(scheme: Scheme, seed: string): Key {
  if (scheme === 'sr25519') {
    const secret = sr25519.secretFromSeed(hexToBytes(seed));
    const publicKey = sr25519.getPublicKey(secret);
    return { address: addressOf(publicKey), scheme, publicKey, sign: (message) => sr25519.sign(secret, message) };
  }
  const secret = hexToBytes(seed);
  const publicKey = secp256k1.getPublicKey(secret);
  const sign = (message: Uint8Array) => {
    const signature = secp256k1.sign(hash(message), secret, { prehash: false, format: 'recovered' });
    // Substrate has the recovery byte last.
    return concatBytes(signature.slice(1), signature.slice(0, 1));
  };
  return { address: addressOf(hash(publicKey)), scheme, publicKey, sign };
}

/** The account whose ECDSA key made a signature, if any did. */
export function signerOf(message: Uint8Array, signature: Uint8Array): Uint8Array | undefined {
  const [recovery = 2] = signature.slice(64);
  try {
    const recovered = concatBytes(Uint8Array.of(recovery), signature.slice(0, 64));
    return recovery < 2 ? hash(secp256k1.recoverPublicKey(recovered, hash(message), { prehash: false })) : undefined;
  } catch {
    return undefined;
  }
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
  return { wallet, burners: own.map(([burner, { root }]) => ({ burner, root })) };
}

/** A burner for a new channel. An earlier channel's may be the reason why that was closed. */
export function unusedBurner(wallet: Address): Address {
  const spare = meOf(wallet).burners.find(({ burner }) => !burners.read()[burner]?.isUsed);
  const marks = { madeAt: Date.now(), isUsed: false, isBackedUp: false };
  return spare?.burner ?? keepBurner({ wallet, seed: randomHex(32), root: randomHex(32), ...marks });
}
