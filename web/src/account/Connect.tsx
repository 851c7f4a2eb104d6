// Choosing a wallet.

import { useEffect, useState } from 'react';
import type { Address } from '../../generated/core';
import { Button, FilePicker } from '../ui/controls';
import { inquire } from '../ui/dialogs';
import { Identicon, short } from '../ui/Player';
import { restoreBackup } from './backup';
import { accountsOf, extensionNames, type Offered } from './extension';
import { guests } from './keys';
import { type Wallet, wallet, welcomeGuest } from './wallet';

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

function Connect({ done }: { done(address: Address): void }) {
  const extensions = useExtensions();
  const [offer, setOffer] = useState<{ extension: string; accounts: Offered[] }>();
  const choose = async (chosen: Wallet) => {
    wallet.set(chosen);
    await welcomeGuest();
    done(chosen.address);
  };
  const enable = async (extension: string) => {
    const accounts = await accountsOf(extension);
    const [first, second] = accounts;
    if (!first) throw new Error(`${extension} shows this site no account. Make or share one there, and try again.`);
    if (second) setOffer({ extension, accounts });
    else await choose({ address: first.address, extension });
  };
  const restore = async (file: File) => done(await restoreBackup(file));
  if (offer) {
    return <Accounts accounts={offer.accounts} onPick={(address) => choose({ address, extension: offer.extension })} />;
  }
  return (
    <>
      {extensions.length === 0 && (
        <p>
          No wallet has shown itself in this browser yet. Install or unlock Talisman, SubWallet or the Polkadot.js
          extension, and it will appear here. After installing one, reload this page.
        </p>
      )}
      {extensions.map((name) => (
        <Button key={name} className="primary" onPress={() => enable(name)}>
          Use {name}
        </Button>
      ))}
      <Accounts
        accounts={guests().map((address) => ({ address, name: 'Guest' }))}
        onPick={(address) => choose({ address })}
      />
      <FilePicker label="Restore a backup" onPick={restore} />
    </>
  );
}

export function connectWallet(): Promise<Address | undefined> {
  return inquire<Address>('Connect a wallet', (done) => <Connect done={done} />);
}
