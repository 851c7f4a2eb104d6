// What players are called. The site keeps their names, and one who has none goes by their address.

import { type Address, parseAddress } from '../../generated/core';
import { levelOf } from '../bots/roster';
import { hasMatchmaker, site } from '../chain/site';
import { askSite } from '../chain/siteIndex';
import { store, useStore } from '../lib/store';
import { matchmaker } from '../meet/line';
import { capital } from '../ui/words';

export interface Person {
  wallet: Address;
  name: string;
  bot: boolean;
  online: boolean;
}

/** The most that the site tells of at once. */
const PAGE = 100;

export const short = (address: Address): string => `${address.slice(0, 5)}…${address.slice(-4)}`;

export const listed = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);

const people = new Map<Address, Person>(
  site.bots.flatMap(({ wallet, name }) => (name ? [[wallet, { wallet, name, bot: true, online: true }]] : [])),
);

/** The wallets that have been asked about since a name last changed, and those that are about to be. */
const [asked, wanted] = [new Set<Address>(), new Set<Address>()];

/** What is known of a wallet. If it has not been asked about, that is done with all others that are being drawn. */
function personOf(wallet: Address): Person | undefined {
  if (wallet && !asked.has(wallet) && wanted.size === 0)
    queueMicrotask(() => void readPeople([...wanted].filter((each) => wanted.delete(each))));
  if (wallet && !asked.has(wallet)) for (const set of [asked, wanted]) set.add(wallet);
  return people.get(wallet);
}

function nameOf(wallet: Address): string {
  const [person, level] = [personOf(wallet), levelOf(wallet)];
  if (person) return person.bot ? `${person.name} (bot)` : person.name;
  return level ? `${capital(level)} bot` : short(wallet);
}

/** It is another object whenever more is known. */
const known = store({ nameOf, personOf });

function renew(): void {
  known.set({ nameOf: (wallet) => nameOf(wallet), personOf });
}

export const useNames = (): ((wallet: Address) => string) => useStore(known).nameOf;

export const usePerson = (wallet: Address): Person | undefined => useStore(known).personOf(wallet);

export function learn(found: Person[]): Person[] {
  for (const person of found) people.set(person.wallet, person);
  if (found.length > 0) renew();
  return found;
}

/** Those who are online, or whom a query of the site's finds. */
export async function findPeople(query: object): Promise<Person[]> {
  return learn((hasMatchmaker && (await askSite<{ players: Person[] }>('players', query))?.players) || []);
}

/** Those of some wallets that have names, as they are this moment. */
export async function readPeople(wallets: Address[]): Promise<Person[]> {
  const pages = Array.from({ length: Math.ceil(wallets.length / PAGE) }, (_, page) => page * PAGE);
  return (await Promise.all(pages.map((at) => findPeople({ wallets: wallets.slice(at, at + PAGE).join() })))).flat();
}

export async function readNames(wallets: Address[]): Promise<string> {
  await readPeople(wallets);
  return listed(wallets.map(nameOf));
}

/** The wallet of a player who was typed in, by name or by address. */
export async function readPlayer(text: string): Promise<Address> {
  if (text.length > 20 || !hasMatchmaker) return parseAddress(text);
  const [person] = await findPeople({ name: text });
  if (!person) throw new Error(`Nobody here is called ${text}. Look for them on the Players page.`);
  return person.wallet;
}

let revision: number | undefined;

matchmaker.subscribe(() => {
  const [before, now] = [revision, matchmaker.get()?.names ?? revision];
  revision = now;
  if (before === undefined || before === now) return;
  asked.clear();
  renew();
});
