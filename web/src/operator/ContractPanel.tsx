// One listed contract, as its owner sets it up.

import { useQuery } from '@tanstack/react-query';
import {
  type Address,
  type Listing,
  type OwnerAction,
  parseAddress,
  parsePercent,
  type Terms,
} from '../../generated/core';
import { termsQuery } from '../chain/queries';
import type { ListedContract } from '../chain/suite';
import { AmountField, readAmount, readRecipient, typed } from '../ui/amounts';
import { Button, Field, Form, wholeNumber } from '../ui/controls';
import { confirm } from '../ui/dialogs';
import { Loaded } from '../ui/Loaded';
import { capital, counted } from '../ui/words';
import { ChainField } from './ChainField';
import { ifChanged, useOwner } from './owner';

const LISTINGS: Record<Listing, [string, string]> = {
  active: ['Activate', 'It takes new players, and its games give points.'],
  retired: ['Retire', 'It takes no new players. Games under way finish, and give points.'],
  revoked: ['Revoke', 'It takes no new players, and gives no more points. Stakes are still paid out.'],
};

const unitOf = (listed: ListedContract) => (listed.holdsTournaments ? 'tournament' : 'game');

function Controls({ gameContract, terms }: { gameContract: ListedContract; terms: Terms }) {
  const { contract, holdsTournaments } = gameContract;
  const { settings, dealing } = terms;
  const act = useOwner(terms.owner);
  const change = (administer: OwnerAction) => act?.({ administer });
  const { feeBps, lobbySeconds, graceSeconds, feeAccount, paused } = settings;
  const save = async (field: (name: string) => string) => {
    const limits = () => ({
      lobbySeconds: ifChanged(wholeNumber(field('lobby'), "The lobby's time"), lobbySeconds),
      graceSeconds: ifChanged(wholeNumber(field('grace'), 'The grace period'), graceSeconds),
    });
    const changed = { feeBps: ifChanged(parsePercent(field('fee')), feeBps), ...(holdsTournaments ? {} : limits()) };
    const account = await readRecipient(field('account'));
    if (account) await change({ settings: { contract, ...changed, feeAccount: ifChanged(account, feeAccount) } });
  };
  const dealer = (listed: boolean) => (
    <Form
      submit={listed ? 'Add' : 'Remove'}
      className="row joined"
      onSend={(field) => change({ dealer: { contract, dealer: parseAddress(field('dealer')), listed } })}
    >
      <Field label={listed ? `A dealer to add to the ${dealing?.dealers}` : 'A dealer to remove'} name="dealer" />
    </Form>
  );
  const battle = (size: number) =>
    act?.({ create: { gameContract, setup: { gangwars: { size } }, stake: 0n, casual: false, invited: [] } });
  return (
    <fieldset className="stack" disabled={!act} aria-label="Settings">
      <Form submit="Save" onSend={save}>
        <div className="row">
          <ChainField label="Fee, in percent" name="fee" inputMode="decimal" current={typed(String(feeBps / 100))} />
          {!holdsTournaments && (
            <>
              <ChainField label="Lobby, seconds" name="lobby" inputMode="numeric" current={lobbySeconds} />
              <ChainField label="Grace, seconds" name="grace" inputMode="numeric" current={graceSeconds} />
            </>
          )}
        </div>
        <ChainField label="Fees go to" name="account" current={feeAccount} />
      </Form>
      <Button onPress={() => change({ settings: { contract, paused: !paused } })}>
        {paused ? 'Allow' : 'Pause'} new {unitOf(gameContract)}s
      </Button>
      {dealing && (
        <>
          <Form
            submit="Set"
            className="row joined"
            onSend={(field) => change({ price: { contract, price: readAmount(field('price')) } })}
          >
            <AmountField label="A dealer's price" name="price" usual={dealing.price} />
          </Form>
          {dealer(true)}
          {dealer(false)}
        </>
      )}
      {terms.isAttested && (
        <>
          <Form
            submit="Set"
            className="row joined"
            onSend={(field) => change({ attestor: { contract, attestor: parseAddress(field('attestor')) } })}
          >
            <ChainField label="Who signs characters" name="attestor" current={terms.attestor} />
          </Form>
          <Form
            submit="Open it"
            className="row joined"
            onSend={(field) => battle(wholeNumber(field('size'), 'The size', 255))}
          >
            <Field label="A ranked battle, for gangs of" name="size" inputMode="numeric" defaultValue={3} />
          </Form>
        </>
      )}
    </fieldset>
  );
}

/** `lister` owns the manager. */
export function ContractPanel({ listed, lister }: { listed: ListedContract; lister: Address }) {
  const terms = useQuery(termsQuery(listed));
  const act = useOwner(lister);
  const { name, contract, holdsTournaments } = listed;
  const list = async (listing: Listing) => {
    const [verb, words] = LISTINGS[listing];
    if (await confirm(`${verb} ${name}?`, <p>{words}</p>, verb))
      await act?.({ administer: { listing: { contract, listing } } });
  };
  return (
    <details className="panel">
      <summary>
        <b>{name}</b> {!holdsTournaments && <span className="tag">{capital(listed.listing)}</span>}{' '}
        {terms.data?.settings.paused && <span className="tag hot">Paused</span>}{' '}
        <small>{terms.data && counted(terms.data.games, unitOf(listed))}</small>
      </summary>
      <div className="stack">
        <code>{contract}</code>
        <Loaded query={terms}>{(terms) => <Controls gameContract={listed} terms={terms} />}</Loaded>
        {!holdsTournaments && (
          <div className="row">
            {(Object.keys(LISTINGS) as Listing[]).map((listing) => (
              <Button
                key={listing}
                className="small"
                disabled={!act || listing === listed.listing}
                onPress={() => list(listing)}
              >
                {LISTINGS[listing][0]}
              </Button>
            ))}
          </div>
        )}
      </div>
    </details>
  );
}
