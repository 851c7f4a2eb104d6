// The backup, which is the terminal client's burner file. So a game can move between the two.

import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { type Address, parseAddress } from '../../generated/core';
import { hasPlayMoney, site } from '../chain/site';
import { download } from '../lib/bytes';
import { burners, keepBurner, keepKey, keyFrom, markBurner, seedOf } from './keys';
import { hash } from './schemes';
import { wallet } from './wallet';

const VERSION = 1;
const MAX_BYTES = 4_096;

/** The name under which the terminal client looks for a wallet's burner. */
function fileName(owner: Address): string {
  const place = hash(utf8ToBytes(`${site.genesis.toLowerCase()} ${site.manager}`));
  return `${owner}-${bytesToHex(place.slice(0, 8))}.json`;
}

export function saveBackup(address: Address): void {
  const burner = burners.read()[address];
  if (!burner) return;
  const { wallet, seed, root } = burner;
  const file = { version: VERSION, wallet, manager: site.manager, seed, root, guest: seedOf(wallet) };
  download(fileName(wallet), `${JSON.stringify(file, null, 2)}\n`);
  markBurner(address, { isBackedUp: true });
}

function secret(digits: unknown): string {
  if (typeof digits !== 'string' || !/^[0-9a-f]{64}$/i.test(digits)) throw new Error('A key is damaged.');
  return digits.toLowerCase();
}

async function parse(file: File) {
  try {
    if (file.size > MAX_BYTES) throw new Error('It is too large.');
    const { version = VERSION, wallet, manager, seed, root, guest } = JSON.parse(await file.text());
    keyFrom('ecdsa', secret(seed));
    const keys = { seed: secret(seed), root: secret(root), guest: guest === undefined ? undefined : secret(guest) };
    return { version, owner: parseAddress(String(wallet)), manager: parseAddress(String(manager)), ...keys };
  } catch {
    throw new Error('That file is not an Inkade backup, or it is damaged. Nothing was changed.');
  }
}

/** Adds a backup's keys to those that are here, and turns to its wallet. */
export async function restoreBackup(file: File): Promise<Address> {
  const { version, owner, manager, seed, root, guest } = await parse(file);
  if (version !== VERSION) throw new Error('That backup is from a newer Inkade than this site has.');
  if (manager !== site.manager) throw new Error('That backup is for the games of another site.');
  // Real money must not end up with whoever made the file.
  const current = wallet.read()?.address ?? owner;
  if (!hasPlayMoney && (guest || current !== owner))
    throw new Error("That backup is another wallet's. Connect that wallet first.");
  if (guest && keyFrom('sr25519', guest).address !== owner)
    throw new Error('That backup is damaged. Nothing was changed.');
  keepBurner({ wallet: owner, seed, root, madeAt: Date.now(), isUsed: true, isBackedUp: true });
  if (guest) keepKey('sr25519', guest);
  if (wallet.read()?.address !== owner) wallet.set({ address: owner });
  return owner;
}
