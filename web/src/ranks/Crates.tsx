import { useQuery } from '@tanstack/react-query';
import { type Address, type Crate, crateWords, type GameContract } from '../../generated/core';
import { perform } from '../account/send';
import { useAddress } from '../account/wallet';
import { cratesQuery } from '../chain/queries';
import { List } from '../table/Listing';
import { readRecipient } from '../ui/amounts';
import { Field, Form } from '../ui/controls';
import { inquire } from '../ui/dialogs';
import { capital } from '../ui/words';

function give({ collection, id }: Crate): void {
  const send = async (text: string) => {
    const to = await readRecipient(text);
    if (to) await perform({ giveCrate: { collection, id, to } }, 'Your gift');
  };
  void inquire<unknown>(`Give crate ${id}`, (done) => (
    <Form submit="Give it" isPrimary onSend={(field) => send(field('to')).then(done)}>
      <Field label="To this address" name="to" hint="A gift cannot be taken back." />
    </Form>
  ));
}

export function Crates({ wallet, gameContract }: { wallet: Address; gameContract: GameContract }) {
  const { data: crates = [] } = useQuery(cratesQuery(wallet, gameContract));
  const isMine = useAddress() === wallet;
  return (
    <>
      <List title="Crates" empty="None yet. Ranked battles of Gangwars give them.">
        {crates.map((crate) => (
          <li key={crate.id} className="entry">
            <svg className="sign gangwars" viewBox="0 0 40 40" aria-hidden="true">
              <path d="M9 10h22v21H9zM9 15h22M9 26h22M12 26l16-11" fill="#ffc93c" stroke="#1d1a3a" strokeWidth="2" />
            </svg>
            <span>
              <b>Crate {crate.id}</b>
              <small>{capital(crate.boost)}, for one battle</small>
            </span>
            {isMine && (
              <button type="button" className="small" aria-label={`Give crate ${crate.id}`} onClick={() => give(crate)}>
                Give
              </button>
            )}
          </li>
        ))}
      </List>
      {crates.length > 0 && <small>{crateWords()}</small>}
    </>
  );
}
