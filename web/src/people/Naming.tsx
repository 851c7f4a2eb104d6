// Choosing one's name, and the operator's taking one away.

import { type Address, namingMessage } from '../../generated/core';
import { prove } from '../account/channel';
import { ready } from '../account/ready';
import { post, site, siteTime } from '../chain/site';
import { Button, Field, Form } from '../ui/controls';
import { inquire } from '../ui/dialogs';
import { tell } from '../ui/toasts';
import { learn, type Person, usePerson } from './names';

/** With no `bot`, the wallet is the owner's and removes the name. */
async function rename(wallet: Address, name: string, bot?: boolean): Promise<Person> {
  const time = siteTime();
  const proof = await prove(wallet, namingMessage(site.manager, wallet, time, name, bot));
  const change = bot === undefined ? { remove: name } : { take: { name, bot } };
  const person = await post<Person>('name', { change, time_ms: time, ...proof });
  learn([person]);
  return person;
}

export function ChangeName({ wallet }: { wallet: Address }) {
  const person = usePerson(wallet);
  const ask = async () => {
    if ((await ready()) !== wallet) return;
    void inquire<unknown>('Your name', (done) => (
      <Form submit="Save" isPrimary onSend={(field) => rename(wallet, field('name'), person?.bot ?? false).then(done)}>
        <Field
          label="Name"
          name="name"
          defaultValue={person?.name}
          maxLength={20}
          autoCapitalize="none"
          hint="3 to 20 letters from A to Z, digits, _ and -. Everyone here sees it."
        />
      </Form>
    ));
  };
  return (
    <Button className="small" onPress={ask}>
      {person ? 'Change my name' : 'Choose a name'}
    </Button>
  );
}

/** `signer` readies the owner's key, and gives their wallet. */
export function RemoveName({ signer }: { signer(): Address }) {
  const remove = async (name: string, form: HTMLFormElement) => {
    tell(`That player is now called ${(await rename(signer(), name)).name}.`);
    form.reset();
  };
  return (
    <section className="panel stack" aria-label="Names">
      <h2>Names</h2>
      <Form submit="Remove it" className="row joined" onSend={(field, form) => remove(field('name'), form)}>
        <Field label="A name to remove" name="name" maxLength={20} required />
      </Form>
      <small>Its player gets a friendly one, and can choose any other.</small>
    </section>
  );
}
