// The two ways in which a key signs, as Substrate has them.

import { secp256k1 } from '@noble/curves/secp256k1.js';
import { blake2b } from '@noble/hashes/blake2.js';
import { concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import * as sr25519 from '@scure/sr25519';
import { encodeAddress } from 'dedot/utils';

export type Scheme = 'sr25519' | 'ecdsa';

export interface Pair {
  scheme: Scheme;
  account: Uint8Array;
  publicKey: Uint8Array;
  sign(message: Uint8Array): Uint8Array;
}

/** The places of the schemes in a `MultiSignature`. */
const TAGS = { sr25519: 1, ecdsa: 2 };

export const hash = (bytes: Uint8Array): Uint8Array => blake2b(bytes, { dkLen: 32 });

export function pairFrom(scheme: Scheme, seed: string): Pair {
  if (scheme === 'sr25519') {
    const secret = sr25519.secretFromSeed(hexToBytes(seed));
    const publicKey = sr25519.getPublicKey(secret);
    return { scheme, account: publicKey, publicKey, sign: (message) => sr25519.sign(secret, message) };
  }
  const secret = hexToBytes(seed);
  const publicKey = secp256k1.getPublicKey(secret);
  const sign = (message: Uint8Array) => {
    const signature = secp256k1.sign(hash(message), secret, { prehash: false, format: 'recovered' });
    // Substrate has the recovery byte last.
    return concatBytes(signature.slice(1), signature.slice(0, 1));
  };
  return { scheme, account: hash(publicKey), publicKey, sign };
}

/** A secret that only an sr25519 key can work out: the hash of the public key of its `//purpose`, a short word. */
export function deriveSecret(seed: string, purpose: string): Uint8Array {
  const junction = new Uint8Array(32);
  junction.set([purpose.length << 2, ...utf8ToBytes(purpose)]);
  return hash(sr25519.getPublicKey(sr25519.HDKD.secretHard(sr25519.secretFromSeed(hexToBytes(seed)), junction)));
}

/** A pair as dedot takes it, to sign a transaction. */
export function forDedot({ scheme, account, publicKey, sign }: Pair) {
  const tagged = (message: Uint8Array) => concatBytes(Uint8Array.of(TAGS[scheme]), sign(message));
  return { address: encodeAddress(account), addressRaw: account, publicKey, sign: tagged };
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
