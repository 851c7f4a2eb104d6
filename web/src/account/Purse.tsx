// Money into and out of a wallet that lives in this browser.

import type { Address } from '../../generated/core';
import { readStorage } from '../chain/state';
import { symbol } from '../chain/suite';
import { short } from '../people/names';
import { AmountField, readAmount, readRecipient } from '../ui/amounts';
import { Copyable } from '../ui/Copyable';
import { Button, Field, Form } from '../ui/controls';
import { inquire } from '../ui/dialogs';
import { QrCode } from '../ui/QrCode';
import { tell } from '../ui/toasts';
import { tokens } from '../ui/words';
import { transfer } from './send';

async function send(from: Address, field: (name: string) => string): Promise<void> {
  const amount = readAmount(field('amount'));
  const to = await readRecipient(field('to'));
  if (!to) return;
  if (await readStorage('contracts', 'contractInfoOf', to))
    throw new Error('That address is a contract, where the money would stay for good.');
  await transfer(from, to, 'Your payment', amount);
  tell(`${tokens(amount)} has gone to ${short(to)}.`);
}

export function Purse({ address }: { address: Address }) {
  const askToSend = () =>
    void inquire<unknown>('Send money', (done) => (
      <Form submit="Send it" isPrimary onSend={(field) => send(address, field).then(done)}>
        <Field label="To this address" name="to" hint="A payment cannot be taken back." />
        <AmountField label="Amount" name="amount" />
      </Form>
    ));
  return (
    <section className="panel stack" aria-label="Money in and out">
      <h2>Money in and out</h2>
      <p>To fund this wallet, send {symbol} on this site's chain to its address, or scan it with another wallet.</p>
      <QrCode text={address} label="The address as a QR code" />
      <Copyable label="Its address" text={address} />
      <Button onPress={askToSend}>Send money</Button>
    </section>
  );
}
