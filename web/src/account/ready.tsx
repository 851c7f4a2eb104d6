// What has to be in place before a seat is taken: a wallet, and a channel whose burner is here.

import { type Address, amountText, type Funds, parseAmount } from '../../generated/core';
import { hasPlayMoney } from '../chain/site';
import { symbol } from '../chain/suite';
import { Button, Field, FilePicker, Form } from '../ui/controls';
import { inquire } from '../ui/dialogs';
import { Amount, tokens } from '../ui/words';
import { restoreBackup } from './backup';
import { connectWallet } from './Connect';
import { channelStateOf, closeChannel, openChannel, renewChannel, TERM_DAYS } from './channel';
import { keyOf } from './keys';
import { readFunds, wallet, welcomeGuest } from './wallet';

/** What a guest sets aside, and what anyone else is offered, in burners' floats. */
const GUEST_FLOATS = 100n;
const OFFERED_FLOATS = 10n;

interface Props {
  address: Address;
  funds: Funds;
  done(): void;
}

function depositFor({ balance, minDeposit, fullFloat }: Funds, stake: bigint, floats: bigint): bigint {
  const wanted = stake + floats * fullFloat;
  const affordable = balance > wanted + fullFloat ? wanted : balance - fullFloat / 2n;
  return affordable > minDeposit ? affordable : minDeposit;
}

function Opening({ address, funds, done, stake }: Props & { stake: bigint }) {
  const open = async (deposit: bigint) => {
    if (deposit < funds.minDeposit) throw new Error(`Set aside at least ${tokens(funds.minDeposit)}.`);
    await openChannel(address, deposit);
    done();
  };
  return (
    <Form submit="Sign once and play" isPrimary onSend={(field) => open(parseAmount(field('deposit')))}>
      <p>
        Your wallet signs once, to open a <em>channel</em>: money that a key in this browser may spend on stakes and
        fees for {TERM_DAYS} days. Prizes go to your wallet, and you can take the rest back at any time.
      </p>
      <Field
        label={`Set aside, in ${symbol}`}
        name="deposit"
        inputMode="decimal"
        defaultValue={amountText(depositFor(funds, stake, OFFERED_FLOATS))}
        hint={
          <>
            Your wallet has <Amount of={funds.balance} />.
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
      <FilePicker label="Restore its backup" onPick={(file) => restoreBackup(file).then(done)} />
      <Button onPress={() => channel && closeChannel(address, channel).then(done)}>Close it, and open a new one</Button>
      <small>
        Without the backup you lose the {tokens(channel?.float ?? 0n)} that the key itself holds, and cannot go on with
        ranked races and battles that it began. Chess and checkers go on.
      </small>
    </>
  );
}

/** Takes one step towards a channel that works, and tells whether the player went along. */
async function mend(address: Address, funds: Funds, stake: bigint): Promise<boolean> {
  const isGuest = hasPlayMoney && keyOf(address) !== undefined;
  const asked = async (title: string, body: (props: Props) => React.ReactNode) =>
    (await inquire<true>(title, (answer) => body({ address, funds, done: () => answer(true) }))) === true;
  const renew = () => renewChannel(funds.channel?.dailyAllowance ?? 0n);
  switch (channelStateOf(funds)) {
    case 'none':
      if (isGuest) return openChannel(address, depositFor(funds, 0n, GUEST_FLOATS)).then(() => true);
      return asked('Play without prompts', (props) => <Opening {...props} stake={stake} />);
    case 'expired':
      if (isGuest) return renew().then(() => true);
      return asked('Your channel has expired', ({ done }) => (
        <Form submit={`Renew it for ${TERM_DAYS} days`} isPrimary onSend={() => renew().then(done)}>
          <p>Its money is safe. Your wallet signs once to renew it.</p>
        </Form>
      ));
    default:
      return asked('Your channel is elsewhere', (props) => <Elsewhere {...props} />);
  }
}

/** Gives the wallet once it can play without prompts, or nothing if the player backs out. */
export async function ready(stake = 0n): Promise<Address | undefined> {
  for (;;) {
    await welcomeGuest();
    const address = wallet.read()?.address ?? (await connectWallet());
    if (!address) return undefined;
    const funds = await readFunds(address);
    if (channelStateOf(funds) === 'live') return address;
    if (!(await mend(address, funds, stake))) return undefined;
  }
}
