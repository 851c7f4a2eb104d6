// The channel, through which a burner in this browser signs the moves.

import { bytesToHex } from '@noble/hashes/utils.js';
import type { Address, Channel, Favour, Funds, GameRef } from '../../generated/core';
import { consentMessage, pleaMessage, readGame } from '../../generated/core';
import { now } from '../chain/head';
import { readGamesUnderWay, refresh } from '../chain/queries';
import { post } from '../chain/site';
import { balance, suite, TOO_POOR } from '../chain/suite';
import { least } from '../lib/bigint';
import { store } from '../lib/store';
import { tell } from '../ui/toasts';
import { tokens } from '../ui/words';
import { burners, keyOf, markBurner, meOf, unusedBurner } from './keys';
import { exclusively } from './locks';
import { perform, play, transfer } from './send';
import { readFunds } from './wallet';

export const TERM_DAYS = 30;
const DAY = 86_400_000;
/** Less than this part of a float is not worth a transaction. */
const DUST = 200n;

export type ChannelState = 'none' | 'elsewhere' | 'expired' | 'live';

/** One that would expire before `until` counts as expired. */
export function channelStateOf({ channel }: Funds, until = now()): ChannelState {
  if (!channel) return 'none';
  if (!burners.get()[channel.burner]) return 'elsewhere';
  return channel.expiresAt <= until ? 'expired' : 'live';
}

/** What the wallet, its channel and its burner hold together. */
export function totalOf({ balance, channel }: Funds): bigint {
  return balance + (channel ? channel.balance + channel.float : 0n);
}

/** The end of a term that begins now, and outlasts a moment. */
const termPast = (moment: number) => Math.max(now() + TERM_DAYS * DAY, moment + DAY);

export async function openChannel(wallet: Address, deposit: bigint, needed = 0): Promise<void> {
  const { fullFloat } = await readFunds(wallet);
  const burner = unusedBurner(wallet);
  const until = termPast(needed);
  const consent = bytesToHex(keyOf(burner)?.sign(consentMessage(suite.manager, wallet, until)) ?? new Uint8Array());
  const float = least(deposit, fullFloat);
  await perform({ openChannel: { burner, deposit, float, until, consent } }, 'Your channel', wallet);
  markBurner(burner, { isUsed: true });
}

/** With no allowance, its burner may draw all that it holds. */
export async function renewChannel(allowance?: bigint, needed = 0): Promise<void> {
  await perform({ limit: { until: termPast(needed), allowance } }, 'The new limits of your channel');
}

/** Runs work in which a stake passes through the wallet's burner. */
export const staking = <T>(wallet: Address, work: () => Promise<T>): Promise<T> => exclusively(`stake ${wallet}`, work);

/** Sends the wallet what its burner holds beyond a float, such as the stake for a seat that it did not get. */
export function giveBack(wallet: Address): Promise<void> {
  return staking(wallet, async () => {
    const { channel, fullFloat } = await readFunds(wallet);
    if (!channel?.hasSurplus || !keyOf(channel.burner)) return;
    if (await perform('giveBack', 'Money back to your wallet', wallet))
      tell(`${tokens(channel.float - fullFloat)} that was not staked is back in your wallet.`);
  });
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
  const held = (await readGamesUnderWay(wallet)).filter(({ table }) =>
    table.seats.some((seat) => seat.wallet === wallet && isOld(seat.key)),
  );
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

/** Whether this tab is closing a channel, and so has yet to clear what that leaves. */
export const isClosing = store(false);

export async function closeChannel(wallet: Address, { burner }: Channel): Promise<void> {
  isClosing.set(true);
  try {
    // This comes first, so that a thief can neither draw nor take seats meanwhile.
    await perform('closeChannel', 'The closing of your channel');
    markBurner(burner, { isUsed: true });
    await finishClosing(wallet);
  } finally {
    await refresh('wallet', wallet);
    isClosing.set(false);
  }
}

/** The key in this browser that can give a wallet's word: its own, or its channel's burner. */
export const proverOf = (wallet: Address, channel?: Channel) => keyOf(wallet) ?? (channel && keyOf(channel.burner));

/** Signs a message to the site for a wallet. */
export async function prove(wallet: Address, message: Uint8Array): Promise<object> {
  const key = keyOf(wallet) ?? proverOf(wallet, (await readFunds(wallet)).channel);
  if (!key) throw new Error('Set up this browser for play first, on the Wallet page.');
  return { wallet, key: bytesToHex(key.publicKey), signature: bytesToHex(key.sign(message)) };
}

/** Asks the site for something in a game. */
export async function plead<T>(favour: Favour, gameRef: GameRef, wallet: Address): Promise<T> {
  const { contract, id } = gameRef;
  return post(favour, { contract, id, ...(await prove(wallet, pleaMessage(favour, gameRef, wallet))) });
}
