// Choosing a wallet.

import { lazy, Suspense, useEffect, useState } from 'react';
import type { Address } from '../../generated/core';
import { short } from '../people/names';
import { Button } from '../ui/controls';
import { inquire } from '../ui/dialogs';
import { Loading } from '../ui/Loaded';
import { Identicon } from '../ui/Player';
import { accountsOf, extensionNames, type Offered } from './extension';
import { hasPhrase, ownWallets } from './keys';
import { Restore } from './Restore';
import { type Wallet, wallet, welcomeGuest } from './wallet';

const NewPhrase = lazy(async () => ({ default: (await import('./Phrase')).NewPhrase }));
const OldPhrase = lazy(async () => ({ default: (await import('./Phrase')).OldPhrase }));

const LOOK_MS = 300;

function useExtensions(): string[] {
  const [names, setNames] = useState(extensionNames);
  useEffect(() => {
    const timer = setInterval(() => setNames(extensionNames), LOOK_MS);
    return () => clearInterval(timer);
  }, []);
  return names;
}

function Accounts({ accounts, onPick }: { accounts: Offered[]; onPick(address: Address): unknown }) {
  return accounts.map(({ address, name }) => (
    <Button key={address} className="account" onPress={() => onPick(address)}>
      <Identicon address={address} /> <span>{name}</span> <small>{short(address)}</small>
    </Button>
  ));
}

function Connect({ done, only }: { done(address: Address): void; only?: Address }) {
  const extensions = useExtensions();
  const [offer, setOffer] = useState<{ extension: string; accounts: Offered[] }>();
  const [phrase, setPhrase] = useState<'new' | 'old'>();
  const choose = async (chosen: Wallet) => {
    wallet.set(chosen);
    await welcomeGuest();
    done(chosen.address);
  };
  const enable = async (extension: string) => {
    const accounts = (await accountsOf(extension)).filter(({ address }) => address === (only ?? address));
    const [first, second] = accounts;
    if (!first) throw new Error(`${extension} does not show this site that account. Share it there, and try again.`);
    if (second) setOffer({ extension, accounts });
    else await choose({ address: first.address, extension });
  };
  const chooseOwn = (address: Address) => choose({ address });
  if (offer) {
    return <Accounts accounts={offer.accounts} onPick={(address) => choose({ address, extension: offer.extension })} />;
  }
  if (phrase) {
    return (
      <Suspense fallback={<Loading />}>
        {phrase === 'new' ? <NewPhrase done={chooseOwn} /> : <OldPhrase done={chooseOwn} only={only} />}
      </Suspense>
    );
  }
  return (
    <>
      {only && <p>Only the wallet {short(only)} itself can sign this, and it is not connected.</p>}
      {extensions.map((name) => (
        <Button key={name} className="primary" onPress={() => enable(name)}>
          Use {name}
        </Button>
      ))}
      {!only && (
        <>
          <Accounts
            accounts={ownWallets().map((address) => ({
              address,
              name: hasPhrase(address) ? 'In this browser' : 'Guest',
            }))}
            onPick={chooseOwn}
          />
          <Button className={extensions.length > 0 ? undefined : 'primary'} onPress={() => setPhrase('new')}>
            Make a wallet here
          </Button>
        </>
      )}
      <Button onPress={() => setPhrase('old')}>Open a wallet from its phrase</Button>
      {!only && <Restore done={done} />}
      {extensions.length === 0 && (
        <small>
          To use an extension, install or unlock Talisman, SubWallet or Polkadot.js, and it will appear here. After
          installing one, reload this page.
        </small>
      )}
    </>
  );
}

/** With `only`, it connects that wallet or none. */
export function connectWallet(only?: Address): Promise<Address | undefined> {
  return inquire<Address>(only ? 'Connect your wallet' : 'Connect a wallet', (done) => (
    <Connect done={done} only={only} />
  ));
}

/** The wallet, once there is one. */
export async function connected(): Promise<Address | undefined> {
  await welcomeGuest();
  return wallet.read()?.address ?? connectWallet();
}
