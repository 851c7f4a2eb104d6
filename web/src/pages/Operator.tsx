import { useQuery } from '@tanstack/react-query';
import type { Wiring } from '../../generated/core';
import { seeds } from '../account/keys';
import { wiringQuery } from '../chain/queries';
import { hasMatchmaker, hasPlayMoney, site } from '../chain/site';
import { Accounts } from '../operator/Accounts';
import { ChainField } from '../operator/ChainField';
import { ContractPanel } from '../operator/ContractPanel';
import { Invitations } from '../operator/Invitations';
import { ifChanged, useOwner, useSignedIn, useSigner } from '../operator/owner';
import { RemoveName } from '../people/Naming';
import { useTitle } from '../shell/alerts';
import { AmountField, readAmount } from '../ui/amounts';
import { Button, Form, wholeNumber } from '../ui/controls';
import { Loaded } from '../ui/Loaded';

function Manager({ wiring: { owner, checks, dailyCap, minDeposit } }: { wiring: Wiring }) {
  const [act, isSignedIn] = [useOwner(owner), useSignedIn(owner)];
  const save = (field: (name: string) => string) => {
    const cap = ifChanged(wholeNumber(field('cap'), 'The cap'), dailyCap);
    return act?.({ administer: { limits: { cap, deposit: ifChanged(readAmount(field('deposit')), minDeposit) } } });
  };
  return (
    <div className="panel stack">
      <h1>Operator</h1>
      <p>
        {act ? 'You can change these settings.' : 'Anyone can read these settings, and only the owner can change them.'}{' '}
        No setting reaches a stake that is on a table. The owner is
      </p>
      <code>{owner}</code>
      {isSignedIn && <Button onPress={() => seeds.remove(owner)}>Sign out</Button>}
      {!act && hasPlayMoney && <small>The owner signs in with the link that the site prints as it starts.</small>}
      <h2>Wiring</h2>
      <ul className="checks">
        {checks.map(({ what, holds }, place) => (
          <li key={place}>
            <span className={holds ? 'tag' : 'tag hot'}>{holds ? 'Holds' : 'Broken'}</span> {what}
          </li>
        ))}
      </ul>
      <h2>Limits</h2>
      <fieldset disabled={!act} aria-label="Limits">
        <Form submit="Save the limits" onSend={save}>
          <div className="row">
            <ChainField label="Most points a day" name="cap" inputMode="numeric" current={dailyCap} />
            <AmountField label="Least channel" name="deposit" usual={minDeposit} />
          </div>
        </Form>
      </fieldset>
    </div>
  );
}

export default function Operator() {
  useTitle('Operator');
  const query = useQuery(wiringQuery);
  const secret = useSignedIn(query.data?.owner);
  const signer = useSigner(query.data?.owner);
  return (
    <Loaded query={query}>
      {(wiring) => (
        <div className="columns two">
          <Manager wiring={wiring} />
          <div className="stack">
            {secret && site.invitation && <Invitations secret={secret} />}
            {signer && hasMatchmaker && <RemoveName signer={signer} />}
            <Accounts />
            {wiring.contracts.map((listed) => (
              <ContractPanel key={listed.contract} listed={listed} lister={wiring.owner} />
            ))}
          </div>
        </div>
      )}
    </Loaded>
  );
}
