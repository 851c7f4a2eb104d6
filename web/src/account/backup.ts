// The backup, which is the terminal client's burner file. So a game can move between the two.

import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { type Address, type Channel, parseAddress } from '../../generated/core';
import { hasPlayMoney, site } from '../chain/site';
import { burners, isGuest, keepBurner, keepKey, keyFrom, markBurner, seedOf, unusedBurner } from './keys';
import { hash } from './schemes';
import { wallet } from './wallet';

const VERSION = 1;
export const MAX_BYTES = 4_096;

export const NO_BACKUP = 'That is not an Inkade backup, or it is damaged. Nothing was changed.';

/** Whether this browser holds a key of the wallet's that only a backup can bring back. */
export function hasKeysToLose(address: Address, channel?: Channel): boolean {
  return isGuest(address) || burners.read()[channel?.burner ?? ''] !== undefined;
}

export function lacksBackup(address: Address, channel?: Channel): boolean {
  const covers = ([burner, { wallet, isConfirmed }]: [Address, { wallet: Address; isConfirmed?: boolean }]) =>
    isConfirmed && (channel ? burner === channel.burner : wallet === address);
  return hasKeysToLose(address, channel) && !Object.entries(burners.read()).some(covers);
}

/** A guest with no channel is given the burner that their next one will have. */
export function backupOf(owner: Address, channel?: Channel): { burner: Address; name: string; text: string } {
  const burner = channel && burners.read()[channel.burner] ? channel.burner : unusedBurner(owner);
  const { seed, root } = burners.read()[burner] ?? {};
  const file = {
    version: VERSION,
    wallet: owner,
    manager: site.manager,
    seed,
    root,
    guest: isGuest(owner) ? seedOf(owner) : undefined,
  };
  // The terminal client looks for a wallet's burner under this name.
  const place = hash(utf8ToBytes(`${site.genesis.toLowerCase()} ${site.manager}`));
  return { burner, name: `${owner}-${bytesToHex(place.slice(0, 8))}.json`, text: `${JSON.stringify(file, null, 2)}\n` };
}

export interface Backup {
  owner: Address;
  burner: Address;
  seed: string;
  root: string;
  /** The seed of a guest's wallet. */
  guest?: string;
}

function secret(digits: unknown): string {
  if (typeof digits !== 'string' || !/^[0-9a-f]{64}$/i.test(digits)) throw new Error('A key is damaged.');
  return digits.toLowerCase();
}

/** The path of the page that takes a backup in on another device. */
export function pathFor(backup: string): string {
  const { wallet, seed, root, guest } = JSON.parse(backup);
  return `/move/${[wallet, seed, root, guest].filter(Boolean).join('-')}`;
}

/** A backup is JSON, or a link with such a path. */
function fieldsOf(text: string) {
  const [wallet, seed, root, guest] = text.split('/move/')[1]?.split('-') ?? [];
  return wallet ? { wallet, manager: site.manager, seed, root, guest } : JSON.parse(text);
}

function parse(text: string) {
  try {
    // What has been through a notes app may have curled quotes, and spaces that do not break.
    const plain = text.replaceAll(/[“”„]/g, '"').replaceAll(/\s/g, '');
    const { version = VERSION, wallet, manager, seed, root, guest } = fieldsOf(plain);
    const keys = { seed: secret(seed), root: secret(root), guest: guest === undefined ? undefined : secret(guest) };
    const [owner, burner] = [parseAddress(String(wallet)), keyFrom('ecdsa', keys.seed).address];
    if (keys.guest && keyFrom('sr25519', keys.guest).address !== owner) throw new Error('A key is damaged.');
    return { version, manager: parseAddress(String(manager)), owner, burner, ...keys };
  } catch {
    throw new Error(NO_BACKUP);
  }
}

/** Reads a backup that may be restored here. */
export function readBackup(text: string): Backup {
  const { version, manager, ...backup } = parse(text);
  if (version !== VERSION) throw new Error('That backup is from a newer Inkade than this site has.');
  if (manager !== site.manager) throw new Error('That backup is for the games of another site.');
  // Real money must not end up with whoever made the file.
  const current = wallet.read()?.address ?? backup.owner;
  if (!hasPlayMoney && (backup.guest || current !== backup.owner))
    throw new Error("That backup is another wallet's. Connect that wallet first.");
  return backup;
}

/** Adds a backup's keys to those that are here, and turns to its wallet. */
export function keepBackup({ owner, burner, seed, root, guest }: Backup): void {
  keepBurner({ wallet: owner, seed, root, madeAt: Date.now(), isUsed: true });
  markBurner(burner, { isConfirmed: true });
  if (guest) keepKey('sr25519', guest);
  if (wallet.read()?.address !== owner) wallet.set({ address: owner });
}
