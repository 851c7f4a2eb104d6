// Doing what the player asked for, once.

import { type Act, type Address, type Deed, type Game, prepare } from '../../generated/core';
import { client } from '../chain/connection';
import { head } from '../chain/head';
import { refresh } from '../chain/queries';
import { suite } from '../chain/suite';
import { randomHex } from '../lib/bytes';
import { store, until } from '../lib/store';
import { keyOf, meOf } from './keys';
import {
  type Fate,
  heads,
  isInDoubt,
  type Note,
  notes,
  type Purpose,
  RESEND_MS,
  settle,
  settleLeftovers,
} from './notes';
import { contractCall, sign, type Unsigned } from './sign';
import { exclusively } from './storage';
import { wallet } from './wallet';

/** How many transactions one deed may take: those that come before it, and those that are overtaken. */
const MOST_TRIES = 6;

/** What the wallet extension is being asked to sign. */
export const prompting = store<string | undefined>(undefined);

/** The latest transactions that an earlier page had left unsettled. */
export const recovered = store<Note[]>([]);

async function transact(call: Unsigned, signer: Address, purpose: Purpose, isStake = false): Promise<Fate> {
  if (!keyOf(signer)) prompting.set(purpose.what);
  const note = { ...purpose, isStake, ...(await sign(call, signer).finally(() => prompting.set(undefined))) };
  const id = randomHex(8);
  notes.put(id, note);
  return settle(id, note);
}

/**
 * Runs work once every earlier transaction is settled. If one with its subject landed after the work was
 * asked for, that was this very wish, from a second click, another tab or the page before a reload.
 */
async function once(subject: string, work: () => Promise<Fate | undefined>): Promise<Fate | undefined> {
  const askedAt = Date.now();
  const own = () => Object.values(notes.read()).filter((note) => note.subject === subject);
  let attempt: Promise<Fate | undefined> | undefined;
  const decide = async () => {
    const leftovers = await settleLeftovers();
    if (leftovers.length > 0) recovered.set(leftovers);
    if (own().some(isInDoubt)) return false;
    const landed = own().find(({ fate }) => fate && !fate.failure && fate.at >= askedAt);
    attempt = landed ? Promise.resolve(landed.fate) : (attempt ?? work());
    await Promise.allSettled([attempt]);
    return !own().some(isInDoubt);
  };
  // Finality is awaited without the lock, as other games' clocks are running.
  for (let seen = heads.get(); !(await exclusively(decide)); seen = heads.get())
    await until(heads, (now) => now !== seen, RESEND_MS);
  const fate = await attempt;
  if (fate?.failure) throw new Error(fate.failure);
  return fate;
}

export async function resume(): Promise<void> {
  await once('', async () => undefined);
}

async function bringAbout(deed: Deed, purpose: Purpose, actor: Address): Promise<Fate | undefined> {
  let mayRefuel = true;
  let fate: Fate | undefined;
  const plan = () =>
    prepare({ suite, me: meOf(actor), deed, fresh: randomHex(16), mayRefuel, blockTime: head.get().time });
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const next = await plan();
    // What nobody asked for never opens the wallet.
    if (next.step === 'nothing' || (purpose.isQuiet && !keyOf(next.signer))) return undefined;
    if (next.step === 'send') {
      fate = await transact(contractCall(next.call), next.signer, purpose, next.call.value > 0n);
      // A block does not hold a contract's reason, but a new dry run may.
      if (fate.failure && !fate.isOvertaken) await plan();
      // A person is not asked to sign again unawares.
      if (!fate.isOvertaken || !keyOf(next.signer)) return fate;
    } else {
      const call = next.step === 'refuel' ? contractCall(next.call) : client.tx.system.remark('0x');
      const what = next.step === 'refuel' ? 'Money for your moves' : purpose.what;
      await transact(call, next.signer, { subject: next.step, what, isQuiet: purpose.isQuiet });
      mayRefuel &&= next.step !== 'refuel';
    }
  }
  return fate ?? { at: Date.now(), failure: 'The chain is not ready for this yet. Try again soon.' };
}

/** Does a deed for the wallet, or for another account whose key is here. It gives nothing if nothing was sent. */
export async function perform(deed: Deed, purpose: Purpose, actor = wallet.read()?.address) {
  if (!actor) throw new Error('Connect a wallet first.');
  const own = { ...purpose, subject: `${actor} ${purpose.subject}` };
  // A game's own events say what else has changed.
  const changed = purpose.venue ? ['funds'] : [];
  return once(own.subject, () => bringAbout(deed, own, actor)).finally(() => void refresh('wallet', actor, ...changed));
}

/** Does something in a game, and waits until the game shows it. */
export async function play({ spot, step }: Game, act: Act, what: string, actor?: Address) {
  const [name, details = {}] = typeof act === 'string' ? [act] : (Object.entries(act)[0] ?? []);
  // A chore is whatever is due when its turn comes, so one that has landed never stands for the next.
  const instance = act === 'chore' ? randomHex(8) : 'step' in details ? step : '';
  const subject = `${name} ${spot.contract} ${spot.id} ${instance}`;
  const purpose = { subject, what, venue: spot, isQuiet: act === 'chore' && what === '' };
  return perform({ play: { spot, act } }, purpose, actor).finally(() => refresh('game', spot.contract, spot.id));
}

/** Sends an amount, or with none all. */
export async function transfer(from: Address, to: Address, what: string, amount?: bigint): Promise<void> {
  const { transferKeepAlive, transferAll } = client.tx.balances;
  const call = amount === undefined ? transferAll(to, false) : transferKeepAlive(to, amount);
  const purpose = { subject: `transfer ${from} ${to}`, what };
  await once(purpose.subject, () => transact(call as never, from, purpose, true));
}
