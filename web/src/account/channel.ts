// The channel, through which a burner in this browser signs the moves.

import { bytesToHex } from '@noble/hashes/utils.js';
import type { Address, Channel, Favour, Funds, GameRef } from '../../generated/core';
import { consentMessage, pleaMessage, readGame, readGamesOf } from '../../generated/core';
import { now } from '../chain/head';
import { refresh } from '../chain/queries';
import { post } from '../chain/site';
import { balance, suite, TOO_POOR } from '../chain/suite';
import { burners, keyOf, markBurner, meOf, unusedBurner } from './keys';
import { perform, play, transfer } from './send';
import { readFunds } from './wallet';

export const TERM_DAYS = 30;
const DAY = 86_400_000;
/** Less than this part of a float is not worth a transaction. */
const DUST = 200n;

/** How many of a wallet's newest games, at each contract, are looked after. */
export const TENDED = 100;

export type ChannelState = 'none' | 'elsewhere' | 'expired' | 'live';

export function channelStateOf({ channel }: Funds): ChannelState {
  if (!channel) return 'none';
  if (!burners.get()[channel.burner]) return 'elsewhere';
  return channel.expiresAt <= now() ? 'expired' : 'live';
}

/** What the wallet, its channel and its burner hold together. */
export function totalOf({ balance, channel }: Funds): bigint {
  return balance + (channel ? channel.balance + channel.float : 0n);
}

export async function openChannel(wallet: Address, deposit: bigint): Promise<void> {
  const { fullFloat } = await readFunds(wallet);
  const burner = unusedBurner(wallet);
  const until = now() + TERM_DAYS * DAY;
  const consent = bytesToHex(keyOf(burner)?.sign(consentMessage(suite.manager, wallet, until)) ?? new Uint8Array());
  const float = deposit < fullFloat ? deposit : fullFloat;
  void navigator.storage?.persist();
  await perform({ openChannel: { burner, deposit, float, until, consent } }, 'Your channel');
  markBurner(burner, { isUsed: true });
}

export async function renewChannel(allowance: bigint): Promise<void> {
  const action = { limit: { until: now() + TERM_DAYS * DAY, allowance } } as const;
  await perform(action, 'The new limits of your channel');
}

/** Has an extension's wallet give its burner what that lacks for a stake, so that the seat is the burner's. */
export async function provide(wallet: Address, stake: bigint): Promise<void> {
  if (stake === 0n || keyOf(wallet)) return;
  const { balance, channel, fullFloat } = await readFunds(wallet);
  if (!channel) throw new Error('Your channel has been closed.');
  const lack = stake + fullFloat - channel.spendable;
  if (lack >= balance) throw new Error(TOO_POOR);
  if (lack > 0n) await transfer(wallet, channel.burner, 'What your channel lacks for this stake', lack);
}

/** Sends all that some accounts of this browser's hold to the wallet. */
export async function sweep(accounts: Address[], wallet: Address): Promise<void> {
  for (const account of accounts) {
    if ((await balance(account)) === 0n) continue;
    await transfer(account, wallet, 'Money back to your wallet').catch((error: Error) => {
      // What is left would not pay for sending it.
      if (error.message !== TOO_POOR) throw error;
    });
  }
  await refresh('wallet', wallet);
}

/** What earlier channels have left: burners that hold money, and seats that they hold. */
export async function leftoversOf(wallet: Address): Promise<{ purses: Address[]; seats: GameRef[] }> {
  const { channel, fullFloat } = await readFunds(wallet);
  const isOld = (key?: Address) => key !== undefined && key !== channel?.burner;
  const old = meOf(wallet)
    .burners.map(({ burner }) => burner)
    .filter(isOld);
  const balances = await Promise.all(old.map(balance));
  const lists = await Promise.all(suite.gameContracts.map((gameContract) => readGamesOf(gameContract, wallet, TENDED)));
  const held = lists
    .flat()
    .filter(({ table }) => !table.end && table.seats.some((seat) => seat.wallet === wallet && isOld(seat.key)));
  return {
    purses: old.filter((_, place) => (balances[place] ?? 0n) > fullFloat / DUST),
    seats: held.map(({ gameRef }) => gameRef),
  };
}

/** Takes old burners off their seats, and brings their money home. */
export async function finishClosing(wallet: Address): Promise<void> {
  const { purses, seats } = await leftoversOf(wallet);
  await sweep(purses, wallet);
  for (const gameRef of seats) await play(await readGame(gameRef), 'recall', 'Taking the old key off a seat');
  await refresh('wallet', wallet);
}

export async function closeChannel(wallet: Address, { burner }: Channel): Promise<void> {
  // This comes first, so that a thief can neither draw nor take seats meanwhile.
  await perform('closeChannel', 'The closing of your channel');
  markBurner(burner, { isUsed: true });
  await finishClosing(wallet);
}

/** Asks the site for something, with the proof of the wallet's key or of its burner. */
export async function plead<T>(favour: Favour, gameRef: GameRef, wallet: Address): Promise<T> {
  const { channel } = await readFunds(wallet);
  const key = keyOf(wallet) ?? (channel && keyOf(channel.burner));
  if (!key) throw new Error('Set up this browser for play first, on the Wallet page.');
  const signature = bytesToHex(key.sign(pleaMessage(favour, gameRef, wallet)));
  return post(favour, {
    contract: gameRef.contract,
    id: gameRef.id,
    wallet,
    key: bytesToHex(key.publicKey),
    signature,
  });
}
