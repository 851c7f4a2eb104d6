import { useQuery } from '@tanstack/react-query';
import { Link, useLocation } from 'wouter';
import type { Address } from '../../generated/core';
import { connectWallet } from '../account/Connect';
import { totalOf } from '../account/channel';
import { useAddress } from '../account/wallet';
import blot from '../art/blot.svg';
import { fundsQuery } from '../chain/queries';
import { hasMatchmaker, hasPlayMoney } from '../chain/site';
import { suite } from '../chain/suite';
import { useStore } from '../lib/store';
import { Button } from '../ui/controls';
import { Identicon } from '../ui/Player';
import { Amount } from '../ui/words';
import { turns } from './alerts';

function Purse({ address }: { address: Address }) {
  const { data: funds } = useQuery(fundsQuery(address));
  return (
    <Link href="/wallet" className="button purse">
      <Identicon address={address} />
      <span>
        <small>{hasPlayMoney ? 'Play money' : 'Wallet'}</small>
        {funds ? <Amount of={totalOf(funds)} /> : '…'}
      </span>
    </Link>
  );
}

export function Header() {
  const address = useAddress();
  const [here] = useLocation();
  const elsewhere = useStore(turns).find((path) => path !== here);
  const link = (href: string, words: string) => (
    <Link href={href} aria-current={href === here ? 'page' : undefined}>
      {words}
    </Link>
  );
  return (
    <header className="top">
      <Link href="/" className="brand">
        <img src={blot} alt="" width="36" height="36" />
        Inkade
      </Link>
      <nav aria-label="Pages">
        {link('/', 'Play')}
        {hasMatchmaker && link('/players', 'Players')}
        {suite.tournament && link('/tournaments', 'Tournaments')}
        {link('/leaderboard', 'Leaderboard')}
        {address && link(`/player/${address}`, 'Profile')}
        {elsewhere && (
          <Link href={elsewhere} className="tag hot">
            Your turn elsewhere
          </Link>
        )}
      </nav>
      {address ? (
        <Purse address={address} />
      ) : (
        <Button className="primary" onPress={() => connectWallet()}>
          Connect
        </Button>
      )}
    </header>
  );
}
