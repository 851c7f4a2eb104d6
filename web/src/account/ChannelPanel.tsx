// The channel: what is in it, and all that can be done with it.

import { useQuery } from '@tanstack/react-query';
import type { Address, Channel, Funds } from '../../generated/core';
import { useHasPassed } from '../chain/time';
import { most } from '../lib/bigint';
import { useStore } from '../lib/store';
import { AmountField, readAmount } from '../ui/amounts';
import { Button, Form } from '../ui/controls';
import { confirm, inquire } from '../ui/dialogs';
import { Amount, dateOf, Facts, tokens } from '../ui/words';
import { closeChannel, finishClosing, isClosing, leftoversOf, renewChannel, TERM_DAYS } from './channel';
import { burners } from './keys';
import { ready } from './ready';
import { perform } from './send';

interface Props {
  address: Address;
  channel: Channel;
  funds: Funds;
}

function addMoney({ channel: { balance, dailyAllowance, expiresAt }, funds: { minDeposit, fullFloat } }: Props): void {
  const add = async (amount: bigint) => {
    if (amount < minDeposit) throw new Error(`Add at least ${tokens(minDeposit)}.`);
    await perform({ topUp: { amount } }, 'More for your channel');
    if (dailyAllowance === undefined || dailyAllowance >= balance + amount) return;
    const words = <p>The money is added, but the key may draw only {tokens(dailyAllowance)} of it a day.</p>;
    if (await confirm('Lift the daily limit?', words, 'Lift it')) await renewChannel(undefined, expiresAt);
  };
  void inquire<unknown>('Add money', (done) => (
    <Form submit="Add money" isPrimary onSend={(field) => add(readAmount(field('amount'))).then(done)}>
      <AmountField
        label="From your wallet"
        name="amount"
        usual={most(minDeposit, 10n * fullFloat)}
        hint={`At least ${tokens(minDeposit)}.`}
      />
    </Form>
  ));
}

function renew({ channel, funds: { fullFloat } }: Props): void {
  const send = (text: string) => {
    const allowance = text ? readAmount(text) : undefined;
    if (allowance !== undefined && allowance < fullFloat)
      throw new Error(`Allow at least ${tokens(fullFloat)}, which pays the fees of a game.`);
    return renewChannel(allowance);
  };
  const title = `Renew for ${TERM_DAYS} days`;
  void inquire<unknown>(title, (done) => (
    <Form submit={title} isPrimary onSend={(field) => send(field('allowance')).then(done)}>
      <AmountField
        label="What it may draw each day"
        name="allowance"
        usual={channel.dailyAllowance}
        hint="Leave this empty, and it may draw all that the channel holds."
      />
    </Form>
  ));
}

async function close({ address, channel }: Props, isHere: boolean): Promise<void> {
  const words = (
    <>
      <p>
        <Amount of={channel.balance + (isHere ? channel.float : 0n)} /> goes back to your wallet. In games under way,
        your wallet then signs each move.
      </p>
      {!isHere && (
        <p className="note wrong">
          The <Amount of={channel.float} /> in the key's pocket is out of reach, as the key is not in this browser. Only
          its backup can bring that back, now or later.
        </p>
      )}
    </>
  );
  if (await confirm('Close the channel?', words, 'Close it')) await closeChannel(address, channel);
}

function Open(props: Props) {
  const { balance, burner, float, dailyAllowance, allowanceLeft, expiresAt, isEmpty } = props.channel;
  const isHere = useStore(burners)[burner] !== undefined;
  const isExpired = useHasPassed(expiresAt);
  const isLimited = dailyAllowance !== undefined;
  return (
    <>
      <Facts
        rows={[
          ['Set aside', <Amount key="balance" of={balance} />],
          ["In the key's pocket", <Amount key="float" of={float} />],
          ['It may draw each day', isLimited && <Amount key="allowance" of={dailyAllowance} />],
          ['Left of that today', isLimited && <Amount key="left" of={allowanceLeft} />],
          [isExpired ? 'Expired on' : 'Good until', dateOf(expiresAt)],
        ]}
      />
      {!isHere && (
        <p className="note">Its key is not in this browser. Restore its backup, or close it and open another.</p>
      )}
      {isHere && isEmpty && (
        <p className="note">The key has run out of money, so your wallet will be asked to refill it.</p>
      )}
      <div className="row">
        <Button onPress={() => addMoney(props)}>Add money</Button>
        <Button onPress={() => renew(props)}>Renew</Button>
        <Button onPress={() => close(props, isHere)}>Close</Button>
      </div>
    </>
  );
}

function Leftovers({ address, burner }: { address: Address; burner?: Address }) {
  const { data } = useQuery({
    queryKey: ['wallet', address, 'leftovers', burner],
    queryFn: () => leftoversOf(address),
  });
  if (useStore(isClosing) || !data || data.purses.length + data.seats.length === 0) return null;
  return (
    <div className="tip">
      <p>The key of a closed channel still has money, or can still play one of your games.</p>
      <Button className="small" onPress={() => finishClosing(address)}>
        Finish closing it
      </Button>
    </div>
  );
}

export function ChannelPanel({ address, funds }: { address: Address; funds: Funds }) {
  const { channel } = funds;
  const isBusy = useStore(isClosing);
  return (
    <section className="panel stack" aria-label="Channel">
      <h2>Channel</h2>
      <p>Money that a key in this browser may spend on stakes and fees, so that no move needs your wallet.</p>
      <Leftovers address={address} burner={channel?.burner} />
      {channel ? (
        <Open address={address} channel={channel} funds={funds} />
      ) : isBusy ? (
        <p role="status">Bringing the rest of its money back…</p>
      ) : (
        <Button className="primary" onPress={() => ready()}>
          Open a channel
        </Button>
      )}
    </section>
  );
}
