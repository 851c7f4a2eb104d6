// What has to be in place before a seat is taken: a key in this browser that signs with no prompt.

import type { Address, Funds } from '../../generated/core';
import { hasPlayMoney } from '../chain/site';
import { most } from '../lib/bigint';
import { AmountField, readAmount } from '../ui/amounts';
import { Button, Form } from '../ui/controls';
import { inquire } from '../ui/dialogs';
import { Amount, tokens } from '../ui/words';
import { connected } from './Connect';
import { channelStateOf, closeChannel, openChannel, renewChannel, TERM_DAYS } from './channel';
import { hasPhrase, isGuest } from './keys';
import { Restore } from './Restore';
import { readFunds } from './wallet';

/** What a guest sets aside, and what anyone else is offered, in burners' floats. */
const GUEST_FLOATS = 100n;
const OFFERED_FLOATS = 10n;

/** What a game asks of a channel. */
interface Need {
  stake?: bigint;
  /** Until when its key must work. */
  until?: number;
  /** Whether the wallet will also have to send what the channel lacks. */
  isShort?: boolean;
}

interface Props extends Need {
  address: Address;
  funds: Funds;
  done(): void;
}

function depositFor({ balance, minDeposit, fullFloat }: Funds, stake: bigint, floats: bigint): bigint {
  const wanted = stake + floats * fullFloat;
  const affordable = balance > wanted + fullFloat ? wanted : balance - fullFloat / 2n;
  return most(affordable, minDeposit);
}

function Opening({ address, funds, done, stake = 0n, until }: Props) {
  // With less, the seat would need a second prompt.
  const needed = most(funds.minDeposit, stake + funds.fullFloat);
  const open = async (deposit: bigint) => {
    if (deposit < needed) throw new Error(`Set aside at least ${tokens(needed)}.`);
    await openChannel(address, deposit, until);
    done();
  };
  return (
    <Form submit="Sign once and play" isPrimary onSend={(field) => open(readAmount(field('deposit')))}>
      <p>
        Your wallet signs once, to open a <em>channel</em>: money that a key in this browser may spend on stakes and
        fees for {TERM_DAYS} days. You can take it back at any time.
      </p>
      <AmountField
        label="Set aside"
        name="deposit"
        usual={depositFor(funds, stake, OFFERED_FLOATS)}
        hint={
          <>
            Your wallet has <Amount of={funds.balance} />. Each stake comes from the channel and prizes go to your
            wallet, so set aside enough for the games that you mean to play.
          </>
        }
      />
    </Form>
  );
}

function Elsewhere({ address, funds: { channel }, done }: Props) {
  return (
    <>
      <p>
        This wallet's channel was opened in another place, or this browser has forgotten its key. The money in the
        channel is safe.
      </p>
      <Restore done={done} />
      <Button onPress={() => channel && closeChannel(address, channel).then(done)}>Close it, and open a new one</Button>
      <small>
        Without the backup, the {tokens(channel?.float ?? 0n)} that the key itself holds is out of reach, and you cannot
        go on with the live games, ranked races and battles that it began.
      </small>
    </>
  );
}

/** Takes one step towards a channel that works, and tells whether the player went along. */
async function mend(address: Address, funds: Funds, need: Need): Promise<boolean> {
  const isSilent = hasPlayMoney && isGuest(address);
  const asked = async (title: string, body: (props: Props) => React.ReactNode) =>
    (await inquire<true>(title, (answer) => body({ address, funds, ...need, done: () => answer(true) }))) === true;
  const renew = () => renewChannel(funds.channel?.dailyAllowance, need.until);
  switch (channelStateOf(funds, need.until)) {
    case 'none':
      if (isSilent) return openChannel(address, depositFor(funds, 0n, GUEST_FLOATS), need.until).then(() => true);
      return asked('Play without prompts', (props) => <Opening {...props} />);
    case 'expired':
      if (isSilent) return renew().then(() => true);
      return asked('Renew your channel', ({ done }) => (
        <Form submit="Renew it" isPrimary onSend={() => renew().then(done)}>
          <p>
            It has expired, or could before this game is over. Its money is safe. Your wallet signs once to renew it
            {need.isShort && ', and once more to send what it lacks for this stake'}.
          </p>
        </Form>
      ));
    default:
      return asked('Your channel is elsewhere', (props) => <Elsewhere {...props} />);
  }
}

/** Gives the wallet once it can play without prompts, or nothing if the player backs out. */
export async function ready(need: Need = {}): Promise<Address | undefined> {
  for (;;) {
    const address = await connected();
    if (!address || hasPhrase(address)) return address;
    const funds = await readFunds(address);
    if (channelStateOf(funds, need.until) === 'live') return address;
    if (!(await mend(address, funds, need))) return undefined;
  }
}
