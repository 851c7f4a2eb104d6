// Links that carry a secret: the owner's signing in, and an account that comes from another device.

import { navigate } from 'wouter/use-hash-location';
import { readBackup } from '../account/backup';
import { keepKey, keyFrom } from '../account/keys';
import { restore } from '../account/Restore';
import { wallet } from '../account/wallet';
import { queries, wiringQuery } from '../chain/queries';
import { short } from '../people/names';
import { confirm } from '../ui/dialogs';
import { tell } from '../ui/toasts';

async function signIn(seed: string): Promise<void> {
  const { owner } = await queries.fetchQuery(wiringQuery);
  if (!/^[0-9a-f]{64}$/.test(seed) || keyFrom('sr25519', seed).address !== owner)
    throw new Error("That is not the owner's link, or no longer. The site prints the right one as it starts.");
  keepKey('sr25519', seed, { isOwner: true });
  tell('You are signed in as the owner.');
}

async function takeAccount(text: string): Promise<void> {
  const [{ owner: coming }, here] = [readBackup(text), wallet.read()?.address];
  const words = (
    <p>
      This device will play as {short(coming)}. Say yes only to a link that you have made yourself, as whoever made it
      has the account too. {here && here !== coming && `You can go back to ${short(here)} on the Wallet page.`}
    </p>
  );
  if (await confirm('Use this account here?', words, 'Use it')) await restore(text);
}

/** Does what the page's address asks for, and takes its secret out of the history. */
export async function followLink(kind: string, secret: string): Promise<void> {
  navigate(kind === 'owner' ? '/operator' : '/', { replace: true });
  // A change of page closes any question.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await (kind === 'owner' ? signIn(secret) : takeAccount(`/move/${secret}`));
}
