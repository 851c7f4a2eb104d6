import { useQuery } from '@tanstack/react-query';
import type { Address, Funds } from '../../generated/core';
import { hasKeysToLose, lacksBackup } from '../account/backup';
import { ChannelPanel } from '../account/ChannelPanel';
import { connectWallet } from '../account/Connect';
import { totalOf } from '../account/channel';
import { burners, hasPhrase, seedOf } from '../account/keys';
import { showMovingLink } from '../account/Moving';
import { Purse } from '../account/Purse';
import { mayLeave, Restore } from '../account/Restore';
import { Impermanence, saveBackup } from '../account/Saving';
import { perform } from '../account/send';
import { visitFaucet, wallet } from '../account/wallet';
import { creditsQuery, fundsQuery } from '../chain/queries';
import { hasPlayMoney } from '../chain/site';
import { useStore } from '../lib/store';
import { useTitle } from '../shell/alerts';
import { Device } from '../shell/Device';
import { Button } from '../ui/controls';
import { Loaded } from '../ui/Loaded';
import { tell } from '../ui/toasts';
import { Amount, Facts, tokens } from '../ui/words';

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
          ['With the channel', funds.channel && <Amount key="total" of={totalOf(funds)} />],
        ]}
      />
      {credits.map(({ contract, name, amount }) => (
        <div key={contract} className="tip">
          <p>
            {name}: you have {tokens(amount)} to withdraw.
          </p>
          <Button className="small" onPress={() => perform({ withdraw: { contract } }, 'Your withdrawal')}>
            Withdraw
          </Button>
        </div>
      ))}
      {hasPlayMoney && <Button onPress={beg}>Get more play money</Button>}
    </>
  );
}

function Keys({ address, funds }: { address?: Address; funds?: Funds }) {
  useStore(burners);
  const isUnsaved = address && funds && lacksBackup(address, funds.channel);
  return (
    <section className="panel stack" aria-label="Backup">
      <h2>Backup</h2>
      {address && hasPhrase(address) && (
        <>
          <p>This wallet's phrase is its backup: it brings back its money, and the games that you begin with it.</p>
          <Impermanence>Keep the phrase safe.</Impermanence>
        </>
      )}
      {address && funds && hasKeysToLose(address, funds.channel) && (
        <>
          <p>{isUnsaved ? 'Your key is in this browser alone, and has no backup.' : 'You have saved a backup.'}</p>
          {isUnsaved && <Impermanence />}
          <Button className={isUnsaved ? 'primary' : undefined} onPress={() => saveBackup(address)}>
            Save a backup
          </Button>
          {hasPlayMoney && <Button onPress={() => showMovingLink(address)}>Play on another device</Button>}
        </>
      )}
      <Restore />
    </section>
  );
}

export default function Wallet() {
  const { address, extension } = useStore(wallet) ?? {};
  const funds = useQuery({ ...fundsQuery(address ?? ''), enabled: address !== undefined });
  const isPhrased = address !== undefined && hasPhrase(address);
  useTitle('Wallet');
  return (
    <div className="columns two">
      <div className="stack">
        <div className="panel stack">
          <h1>Wallet</h1>
          {address && <Loaded query={funds}>{(funds) => <Balances address={address} funds={funds} />}</Loaded>}
          {address && !extension && !seedOf(address) && (
            <div className="tip">
              <p>The wallet itself is not connected. You can play with its channel, and anything else needs it.</p>
              <Button className="small" onPress={() => connectWallet(address)}>
                Connect it
              </Button>
            </div>
          )}
          <Button onPress={async () => (await mayLeave()) && connectWallet()}>
            {address ? 'Use another wallet' : 'Connect a wallet'}
          </Button>
        </div>
        <Keys address={address} funds={funds.data} />
      </div>
      <div className="stack">
        {isPhrased && <Purse address={address} />}
        {address && funds.data && (!isPhrased || funds.data.channel) && (
          <ChannelPanel address={address} funds={funds.data} />
        )}
        <Device />
      </div>
    </div>
  );
}
