// What the site says of itself. The node and the contracts come from here alone, never from a link.

import type { Address, GameContract, Other } from '../../generated/core';

export interface Bot {
  name: string;
  level: string;
  wallet: Address;
}

interface Site {
  node: string;
  genesis: string;
  manager: Address;
  duties: string[];
  bots: Bot[];
  referee?: Address | null;
  dealer?: Address | null;
  /** The code by which this browser has come in, at a site for members. */
  invitation?: string | null;
  token: { symbol: string; decimals: number };
  /** The contracts, as its index has them. */
  suite?: {
    registry: Address;
    games: (GameContract & { crates: Address | null })[];
    others?: Other[];
    tournament: Address | null;
  } | null;
}

const RETRY_MS = 2_000;

async function introduce(): Promise<Response> {
  for (;;) {
    const answer = await fetch('site.json', { cache: 'no-store' }).catch(() => undefined);
    if (answer && answer.status < 500) return answer;
    document.getElementById('starting')?.replaceChildren('The site cannot be reached. Trying again…');
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

const answer = await introduce();
if (answer.status === 403) throw new Error('This site is for members. Open the link that you were invited with.');
if (!answer.ok) throw new Error('The site does not say which chain it is for.');

export const site: Site = await answer.json();

/** What the site's clock showed. A chain that makes blocks on demand tells no time while it is idle. */
export const siteClock = {
  time: Number(answer.headers.get('inkade-time')) || Date.parse(answer.headers.get('date') ?? '') || 0,
  at: performance.now(),
};

/** The site's time. Every tab has the same, and no change to the device's clock moves it. */
export const siteTime = (): number => Math.floor(siteClock.time + performance.now() - siteClock.at);

export const hasRelay = site.duties.includes('relay');

export const hasMatchmaker = site.duties.includes('matchmaker');

export const hasReferee = site.duties.includes('referee');

/** The referee that the site offers at this moment. */
export async function currentReferee(): Promise<Address | undefined> {
  const latest: Site = await (await reach('site.json', { cache: 'no-store' })).json();
  return latest.referee ?? undefined;
}

export const hasIndex = site.duties.includes('index');

export const hasPlayMoney = site.duties.includes('faucet');

/** Has the site say so if this browser's invitation no longer holds. */
export async function leaveIfRevoked(): Promise<void> {
  const latest = await fetch('site.json', { cache: 'no-store' }).catch(() => undefined);
  if (latest?.status === 403) location.reload();
}

/** A link to a page, which also lets its holder in as this browser is. */
export function linkWithInvitation(path: string, code = site.invitation): string {
  return new URL(`./${code ? `?invitation=${code}` : ''}${path && `#${path}`}`, location.href).href;
}

function reach(route: string, request: RequestInit): Promise<Response> {
  return fetch(route, request).catch(() => {
    throw new Error('The site cannot be reached. Your games are safe on the chain.');
  });
}

/** Asks the site for something. */
export async function post<T>(route: string, body: unknown, more = {}): Promise<T> {
  const headers = { 'content-type': 'application/json', ...more };
  const request = { method: 'POST', headers, body: JSON.stringify(body) };
  const response = await reach(route, request);
  const content = await response.json().catch(() => ({ error: 'its answer cannot be read' }));
  if (!response.ok) throw new Error(`The site refused: ${content.error}.`);
  return content;
}
