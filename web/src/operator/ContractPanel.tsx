// One game's contract, as its owner sets it up.

import { useQuery } from '@tanstack/react-query';
import {
  type Address,
  amountText,
  type GameContract,
  type Listing,
  type OwnerAction,
  parseAddress,
  parseAmount,
  type Terms,
} from '../../generated/core';
import { termsQuery } from '../chain/queries';
import { symbol } from '../chain/suite';
import { GAMES } from '../games/catalog';
import { Button, Field, Form, wholeNumber } from '../ui/controls';
import { confirm } from '../ui/dialogs';
import { Loaded } from '../ui/Loaded';
import { capital, counted } from '../ui/words';
import { useOwner } from './owner';

const LISTINGS: Record<Listing, [string, string]> = {
  active: ['Activate', 'It takes new players, and its games give points.'],
  retired: ['Retire', 'It takes no new players. Games under way finish, and give points.'],
  revoked: ['Revoke', 'It takes no new players, and gives no more points. Stakes are still paid out.'],
};

function Controls({ gameContract, terms }: { gameContract: GameContract; terms: Terms }) {
  const { contract } = gameContract;
  const { settings, dealing } = terms;
  const act = useOwner(terms.owner);
  const change = (administer: OwnerAction) => act?.({ administer });
  const save = (field: (name: string) => string) => {
    const changed = {
      feeAccount: parseAddress(field('account')),
      feeBps: wholeNumber(field('fee'), 'The fee', 10_000),
      lobbySeconds: wholeNumber(field('lobby'), "The lobby's time"),
      graceSeconds: wholeNumber(field('grace'), 'The grace period'),
    };
    return change({ settings: { contract, settings: { ...settings, ...changed } } });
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
          <Field label="Fee, in 0.01%" name="fee" inputMode="numeric" defaultValue={settings.feeBps} />
          <Field label="Lobby, seconds" name="lobby" inputMode="numeric" defaultValue={settings.lobbySeconds} />
          <Field label="Grace, seconds" name="grace" inputMode="numeric" defaultValue={settings.graceSeconds} />
        </div>
        <Field label="Fees go to" name="account" defaultValue={settings.feeAccount} />
      </Form>
      <Button onPress={() => change({ settings: { contract, settings: { ...settings, paused: !settings.paused } } })}>
        {settings.paused ? 'Allow new games' : 'Pause new games'}
      </Button>
      {dealing && (
        <>
          <Form
            submit="Set"
            className="row joined"
            onSend={(field) => change({ price: { contract, price: parseAmount(field('price')) } })}
          >
            <Field
              label={`A dealer's price, in ${symbol}`}
              name="price"
              inputMode="decimal"
              defaultValue={amountText(dealing.price)}
            />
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
            <Field label="Who signs characters" name="attestor" defaultValue={terms.attestor} />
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
export function ContractPanel({ gameContract, lister }: { gameContract: GameContract; lister: Address }) {
  const terms = useQuery(termsQuery(gameContract));
  const act = useOwner(lister);
  const { name } = GAMES[gameContract.kind];
  const list = async (listing: Listing) => {
    const [verb, words] = LISTINGS[listing];
    if (await confirm(`${verb} ${name}?`, <p>{words}</p>, verb))
      await act?.({ administer: { listing: { contract: gameContract.contract, listing } } });
  };
  return (
    <details className="panel">
      <summary>
        <b>{name}</b> <span className="tag">{capital(gameContract.listing)}</span>{' '}
        {terms.data?.settings.paused && <span className="tag hot">Paused</span>}{' '}
        <small>{terms.data && counted(terms.data.games, 'game')}</small>
      </summary>
      <div className="stack">
        <code>{gameContract.contract}</code>
        <Loaded query={terms}>{(terms) => <Controls gameContract={gameContract} terms={terms} />}</Loaded>
        <div className="row">
          {(Object.keys(LISTINGS) as Listing[]).map((listing) => (
            <Button
              key={listing}
              className="small"
              disabled={!act || listing === gameContract.listing}
              onPress={() => list(listing)}
            >
              {LISTINGS[listing][0]}
            </Button>
          ))}
        </div>
      </div>
    </details>
  );
}
