import { useQuery } from '@tanstack/react-query';
import type { Wiring } from '../../generated/core';
import { wiringQuery } from '../chain/queries';
import { Accounts } from '../operator/Accounts';
import { ChainField } from '../operator/ChainField';
import { ContractPanel } from '../operator/ContractPanel';
import { ifChanged, useOwner } from '../operator/owner';
import { useTitle } from '../shell/alerts';
import { AmountField, readAmount } from '../ui/amounts';
import { Form, wholeNumber } from '../ui/controls';
import { Loaded } from '../ui/Loaded';

function Manager({ wiring: { owner, checks, dailyCap, minDeposit } }: { wiring: Wiring }) {
  const act = useOwner(owner);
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
  return (
    <Loaded query={useQuery(wiringQuery)}>
      {(wiring) => (
        <div className="columns two">
          <Manager wiring={wiring} />
          <div className="stack">
            <Accounts />
            {wiring.gameContracts.map((gameContract) => (
              <ContractPanel key={gameContract.contract} gameContract={gameContract} lister={wiring.owner} />
            ))}
          </div>
        </div>
      )}
    </Loaded>
  );
}
