// The channel: what is in it, and all that can be done with it.

import { useQuery } from '@tanstack/react-query';
import { type Address, amountText, type Channel, type Funds, parseAmount } from '../../generated/core';
import { symbol } from '../chain/suite';
import { useHasPassed } from '../chain/time';
import { useStore } from '../lib/store';
import { Button, Field, Form } from '../ui/controls';
import { confirm, inquire } from '../ui/dialogs';
import { Amount, dateOf, Facts } from '../ui/words';
import { saveBackup } from './backup';
import { closeChannel, finishClosing, leftoversOf, renewChannel, TERM_DAYS } from './channel';
import { burners } from './keys';
import { ready } from './ready';
import { perform } from './send';

function askAmount(title: string, label: string, usual: bigint, send: (amount: bigint) => Promise<unknown>) {
  void inquire<unknown>(title, (done) => (
    <Form submit={title} isPrimary onSend={(field) => send(parseAmount(field('amount'))).then(done)}>
      <Field label={`${label}, in ${symbol}`} name="amount" inputMode="decimal" defaultValue={amountText(usual)} />
    </Form>
  ));
}

const topUp = (amount: bigint) => perform({ topUp: { amount } }, 'More for your channel');

function Open({ address, channel, fullFloat }: { address: Address; channel: Channel; fullFloat: bigint }) {
  const isHere = useStore(burners)[channel.burner] !== undefined;
  const isExpired = useHasPassed(channel.expiresAt);
  const close = async () => {
    const words = <p>All its money goes back to your wallet. In games under way, your wallet then signs each move.</p>;
    if (await confirm('Close the channel?', words, 'Close it')) await closeChannel(address, channel);
  };
  return (
    <>
      <Facts
        rows={[
          ['Set aside', <Amount key="balance" of={channel.balance} />],
          ["In the key's pocket", <Amount key="float" of={channel.float} />],
          ['It may draw each day', <Amount key="allowance" of={channel.dailyAllowance} />],
          ['Left of that today', <Amount key="left" of={channel.allowanceLeft} />],
          [isExpired ? 'Expired on' : 'Good until', dateOf(channel.expiresAt)],
        ]}
      />
      {!isHere && (
        <p className="note">Its key is not in this browser. Restore its backup, or close it and open another.</p>
      )}
      {isHere && channel.isEmpty && (
        <p className="note">The key has run out of money, so your wallet will be asked to refill it.</p>
      )}
      <div className="row">
        {isHere && (
          <Button className="primary" onPress={() => saveBackup(channel.burner)}>
            Save a backup
          </Button>
        )}
        <Button onPress={() => askAmount('Add money', 'From your wallet', fullFloat, topUp)}>Add money</Button>
        <Button
          onPress={() =>
            askAmount(`Renew for ${TERM_DAYS} days`, 'What it may draw each day', channel.dailyAllowance, renewChannel)
          }
        >
          Renew
        </Button>
        <Button onPress={close}>Close</Button>
      </div>
      {isHere && <small>Whoever has the backup can play and spend as this key, so keep it to yourself.</small>}
    </>
  );
}

function Leftovers({ address, burner }: { address: Address; burner?: Address }) {
  const { data } = useQuery({
    queryKey: ['wallet', address, 'leftovers', burner],
    queryFn: () => leftoversOf(address),
  });
  if (!data || data.purses.length + data.seats.length === 0) return null;
  return (
    <div className="tip">
      <p>The key of a closed channel still has money, or can still play one of your games.</p>
      <Button className="small" onPress={() => finishClosing(address)}>
        Finish closing it
      </Button>
    </div>
  );
}

export function ChannelPanel({ address, funds: { channel, fullFloat } }: { address: Address; funds: Funds }) {
  return (
    <section className="panel stack" aria-label="Channel">
      <h2>Channel</h2>
      <p>Money that a key in this browser may spend on stakes and fees, so that no move needs your wallet.</p>
      <Leftovers address={address} burner={channel?.burner} />
      {channel ? (
        <Open address={address} channel={channel} fullFloat={fullFloat} />
      ) : (
        <Button className="primary" onPress={ready}>
          Open a channel
        </Button>
      )}
    </section>
  );
}
