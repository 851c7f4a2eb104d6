// Signs the wallet in at the matchmaker, once it has money and a key in this browser.

import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { type Address, signInMessage } from '../../generated/core';
import { prove, proverOf, totalOf } from '../account/channel';
import { burners } from '../account/keys';
import { fundsQuery } from '../chain/queries';
import { site } from '../chain/site';
import { useStore } from '../lib/store';
import { matchmaker, say, socket } from './line';
import { pursuit, stopWaiting } from './wanted';

const RETRY_MS = 10_000;

export function Presence({ wallet }: { wallet: Address }) {
  useStore(burners);
  const { nonce, wallet: known } = useStore(matchmaker) ?? {};
  const { data: funds } = useQuery(fundsQuery(wallet));
  const canProve = funds !== undefined && totalOf(funds) > 0n && proverOf(wallet, funds.channel) !== undefined;
  useEffect(() => {
    if ((pursuit.get()?.wallet ?? wallet) !== wallet) stopWaiting();
    if (known && known !== wallet) socket?.reconnect();
    if (known || !nonce || !canProve) return;
    const signIn = async () => say({ sign_in: await prove(wallet, signInMessage(site.manager, wallet, nonce)) });
    const attempt = () => signIn().catch(() => undefined);
    const timer = setInterval(attempt, RETRY_MS);
    void attempt();
    return () => clearInterval(timer);
  }, [wallet, nonce, known, canProve]);
  return null;
}
