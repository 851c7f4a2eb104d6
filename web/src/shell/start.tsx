// Shows the app, and takes up what an earlier visit has left.

import { QueryClientProvider } from '@tanstack/react-query';
import { Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { recallLoans } from '../account/loans';
import { keepSending } from '../account/send';
import { followBalance, wallet, welcomeGuest } from '../account/wallet';
import { queries } from '../chain/queries';
import { resumeWaiting } from '../meet/pursuit';
import { complain } from '../ui/toasts';
import { App } from './App';
import { root } from './preview';

async function followAnyLink(): Promise<void> {
  const [, kind, secret] = /^#\/(owner|move)\/(.*)/.exec(location.hash) ?? [];
  if (kind) await (await import('./links')).followLink(kind, secret ?? '').catch(complain);
}

followBalance();
resumeWaiting(wallet.read()?.address);
addEventListener('hashchange', followAnyLink);
// Someone who brings an account needs no new one.
Promise.all([keepSending(), followAnyLink()]).then(welcomeGuest).then(recallLoans).catch(complain);

root.render(
  <QueryClientProvider client={queries}>
    {/* After a `#`, a game's URL works on any host of static files. */}
    <Router hook={useHashLocation}>
      <App />
    </Router>
  </QueryClientProvider>,
);
