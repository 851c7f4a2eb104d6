// Acting as a contract's owner.

import type { Action, Address } from '../../generated/core';
import { keepKey, keyFrom, seeds } from '../account/keys';
import { exclusively } from '../account/locks';
import { perform } from '../account/send';
import { useAddress } from '../account/wallet';
import { refresh } from '../chain/queries';
import { hasPlayMoney } from '../chain/site';
import { useStore } from '../lib/store';
import { tell } from '../ui/toasts';

/** The well-known seed of `//Alice`, who owns a playground's suite. */
const FOUNDER = 'e5be9a5092b81bca64be81d212e7f2f9eba183bb7a90954f7b76361f6edb5c0a';

const founder = hasPlayMoney ? keyFrom('sr25519', FOUNDER).address : undefined;

/** A form's value if it is not the one that the form began with. Only those are sent, so no other change is undone. */
export const ifChanged = <T>(value: T, shown: T): T | undefined => (value === shown ? undefined : value);

/** The owner's secret, if this browser has signed in with the link that the site has printed. */
export function useSignedIn(owner?: Address): string | undefined {
  const held = useStore(seeds)[owner ?? ''];
  return held?.isOwner && owner !== founder ? held.seed : undefined;
}

/** A way to ready an owner's key and be given their wallet, if this browser can act for them. */
export function useSigner(owner?: Address): (() => Address) | undefined {
  const wallet = useAddress();
  const isSignedIn = useSignedIn(owner);
  if (!owner || (owner !== wallet && owner !== founder && !isSignedIn)) return undefined;
  return () => (owner !== wallet && owner === founder ? keepKey('sr25519', FOUNDER, { isOwner: true }) : owner);
}

/** A way to do something as an owner, if this browser can. */
export function useOwner(owner?: Address): ((action: Action) => Promise<void>) | undefined {
  const signer = useSigner(owner);
  if (!signer) return undefined;
  return async (action) => {
    // Each change starts from what the one before it has left.
    await exclusively('owner', () => perform(action, 'Your change', signer())).finally(() => refresh('terms'));
    tell('The change is made.');
  };
}
