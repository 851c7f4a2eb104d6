// Hands the engine what the player asked for, which it does once.
import type { Act, Action, Address, Done, Game } from '../../generated/core';
import * as core from '../../generated/core';
import { head } from '../chain/head';
import { refresh } from '../chain/queries';
import { acting } from '../chain/state';
import { balance, pathOf, suite } from '../chain/suite';
import { tariff } from '../chain/tariff';
import { randomHex } from '../lib/bytes';
import { store } from '../lib/store';
import { complain } from '../ui/toasts';
import { connectWallet } from './Connect';
import { recorded } from './journal';
import { meOf } from './keys';
import { exclusively } from './locks';
import { node } from './node';
import { migrateNotes, notesOf, shelves, walletsWithNotes } from './notes';
import { wallet } from './wallet';

core.sendThrough(node);

/** How many of this tab's actions are under way, with any taking up of what others have left. */
let busy = 0;

function counted<T>(work: Promise<T>): Promise<T> {
  busy++;
  return work.finally(() => busy--);
}

/** Sends what a closed tab has left or a fork has dropped, and tells what came of it. */
function resume(): Promise<unknown> {
  const wallets = walletsWithNotes();
  if (wallets.length === 0 && recorded().length > 0) wallets.push(suite.manager);
  return counted(Promise.all(wallets.map((owner) => core.resume(notesOf(owner), recorded))));
}

/** Takes up what an earlier visit has left, and from then on whatever a fork or another tab leaves. */
export function keepSending(): Promise<unknown> {
  migrateNotes();
  head.subscribe(() => {
    const mayBeLeft = busy === 0 && Object.keys(shelves.pending.read()).length > 0;
    if (mayBeLeft || head.get().events === 'unknown') resume().catch(complain);
  });
  return resume();
}

/**
 * Does something for the wallet, or for another account whose key is here. It gives nothing if nothing was sent.
 * `what` is what to call it, such as `Your move`. What has no name was not asked for, and never opens the wallet.
 */
export async function perform(
  action: Action,
  what?: string,
  actor = wallet.read()?.address,
): Promise<Done | undefined> {
  if (!actor) throw new Error('Connect a wallet first.');
  const play = typeof action === 'object' && 'play' in action ? action.play : undefined;
  const written = JSON.stringify(action, (_, value) => (typeof value === 'bigint' ? String(value) : value));
  // A chore is whatever is due when its turn comes, so one that has landed never stands for the next.
  const effect = play?.act === 'chore' ? randomHex(8) : written;
  const attempt = () => {
    const { address, extension } = wallet.read() ?? {};
    const asked = { suite, me: meOf(actor), action, effect, what, hasExtension: address === actor && !!extension };
    const payer = asked.me.burners[0]?.burner ?? actor;
    const perform = () => {
      // The engine asks for these one after the other.
      void Promise.allSettled([play && core.readGame(play.gameRef), balance(payer), tariff()]);
      return core.perform(asked, notesOf(actor));
    };
    return counted(acting(perform));
  };
  // A backup brings a wallet's burner, but not the wallet itself.
  const send = () =>
    attempt().catch(async (error: Error) => {
      const { address, extension } = wallet.read() ?? {};
      const mayConnect = error.message === core.needsWallet() && address === actor && !extension;
      if (mayConnect && (await connectWallet(actor))) return attempt();
      throw error;
    });
  // Each action in a game starts from what the one before it has left.
  const sending = play ? exclusively(`${actor} ${play.gameRef.contract} ${play.gameRef.id}`, send) : send();
  // A game's own events say what else has changed.
  return sending.finally(() => void refresh('wallet', actor, ...(play ? ['funds'] : [])));
}

/** The moves that are on their way, each as its wallet and its game's path. */
export const sentMoves = store<string[]>([]);

/** Does something in a game, and waits until the game shows it. */
export async function play(
  { gameRef }: Game,
  act: Act,
  what?: string,
  actor = wallet.read()?.address,
): Promise<Done | undefined> {
  const move = typeof act === 'object' && ('move' in act || 'turn' in act) ? `${actor} ${pathOf(gameRef)}` : undefined;
  if (move) sentMoves.set([...sentMoves.get(), move]);
  try {
    return await perform({ play: { gameRef, act } }, what, actor);
  } finally {
    await refresh('game', gameRef.contract, gameRef.id);
    if (move) sentMoves.set(sentMoves.get().toSpliced(sentMoves.get().indexOf(move), 1));
  }
}

/** Sends an amount, or with none all. */
export async function transfer(from: Address, to: Address, what: string, amount?: bigint): Promise<void> {
  await perform({ transfer: { to, amount } }, what, from);
}
