import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Address, Funds } from '../../generated/core';
import { restoreBackup } from '../account/backup';
import { ChannelPanel } from '../account/ChannelPanel';
import { connectWallet } from '../account/Connect';
import { totalOf } from '../account/channel';
import { perform } from '../account/send';
import { useAddress, visitFaucet } from '../account/wallet';
import { creditsQuery, fundsQuery } from '../chain/queries';
import { hasPlayMoney } from '../chain/site';
import { GAMES } from '../games/catalog';
import { useStore } from '../lib/store';
import { canNotify, isMuted, useTitle } from '../shell/alerts';
import { useGamesOf } from '../table/mine';
import { Button, Choices, FilePicker } from '../ui/controls';
import { confirm } from '../ui/dialogs';
import { Loaded } from '../ui/Loaded';
import { tell } from '../ui/toasts';
import { Amount, Facts, tokens } from '../ui/words';

const UNTENDED =
  'This browser looks after the games of one wallet, and this one has a game that is not over. Until you come back to it, that game can be lost, above all if it is live.';

function Balances({ address, funds }: { address: Address; funds: Funds }) {
  const { data: credits = [] } = useQuery(creditsQuery(address));
  const beg = async () =>
    tell((await visitFaucet(address)) ? 'The play money has come.' : 'Your wallet has enough for now.');
  return (
    <>
      <code>{address}</code>
      <Facts
        rows={[
          ['In the wallet', <Amount key="wallet" of={funds.balance} />],
          ['With the channel', <Amount key="total" of={totalOf(funds)} />],
        ]}
      />
      {credits.map(({ gameContract, amount }) => (
        <div key={gameContract.contract} className="tip">
          <p>
            {GAMES[gameContract.kind].name} holds {tokens(amount)} for you.
          </p>
          <Button
            className="small"
            onPress={() => perform({ withdraw: { contract: gameContract.contract } }, 'Your withdrawal')}
          >
            Withdraw
          </Button>
        </div>
      ))}
      {hasPlayMoney && <Button onPress={beg}>Get more play money</Button>}
    </>
  );
}

function Alerts() {
  const [permission, setPermission] = useState(canNotify ? Notification.permission : 'denied');
  return (
    <section className="panel stack" aria-label="When it is your turn">
      <h2>When it is your turn</h2>
      <Choices
        label="Sound"
        options={[
          [false, 'On'],
          [true, 'Off'],
        ]}
        value={useStore(isMuted)}
        onChange={isMuted.set}
      />
      {permission === 'default' && (
        <Button onPress={() => Notification.requestPermission().then(setPermission)}>Notify me</Button>
      )}
      {permission === 'granted' && <p>You are notified while a tab of this site is open.</p>}
    </section>
  );
}

export default function Wallet() {
  const address = useAddress();
  const funds = useQuery({ ...fundsQuery(address ?? ''), enabled: address !== undefined });
  const isPlaying = useGamesOf(address).entries.some(({ table }) => !table.end);
  const connect = async () =>
    (!isPlaying || (await confirm('Leave your games?', <p>{UNTENDED}</p>, 'Leave them'))) && connectWallet();
  useTitle('Wallet');
  return (
    <div className="columns two">
      <div className="stack">
        <div className="panel stack">
          <h1>Wallet</h1>
          {address && <Loaded query={funds}>{(funds) => <Balances address={address} funds={funds} />}</Loaded>}
          <div className="row">
            <Button onPress={connect}>{address ? 'Use another wallet' : 'Connect a wallet'}</Button>
            <FilePicker
              label="Restore a backup"
              onPick={(file) => restoreBackup(file).then(() => tell('The backup is restored.'))}
            />
          </div>
        </div>
      </div>
      <div className="stack">
        {address && funds.data && <ChannelPanel address={address} funds={funds.data} />}
        <Alerts />
      </div>
    </div>
  );
}
