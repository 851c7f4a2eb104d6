// What the house has earned, spent and is yet to withdraw.

import { useQuery } from '@tanstack/react-query';
import { type Address, readCredit, readTerms } from '../../generated/core';
import { perform } from '../account/send';
import { useAddress } from '../account/wallet';
import { head } from '../chain/head';
import { refresh } from '../chain/queries';
import { askIndex } from '../chain/siteIndex';
import { type ListedContract, listedIn, suite, symbol } from '../chain/suite';
import { Button } from '../ui/controls';
import { Loaded } from '../ui/Loaded';
import { Amount, capital, shortened } from '../ui/words';

interface Books {
  fees: { contract: Address; earned: string }[];
  duties: { duty: string; spent: string; earned: string }[];
  gaps: unknown[];
}

/** An added contract that does not answer as a game does has no row. Its own panel says why. */
async function rowsOf(listed: ListedContract) {
  const isAdded = suite.others.some(({ contract }) => contract === listed.contract);
  const terms = await (isAdded ? readTerms(listed).catch(() => undefined) : readTerms(listed));
  const feeAccount = terms?.settings.feeAccount;
  return feeAccount ? [{ ...listed, feeAccount, waiting: await readCredit(listed.contract, feeAccount) }] : [];
}

async function read() {
  const asking = askIndex<Books>('accounts', { at: head.get().number });
  return { contracts: (await Promise.all(listedIn(suite).map(rowsOf))).flat(), books: await asking };
}

const figure = (digits?: string) => (digits === undefined ? '–' : `${shortened(digits)} ${symbol}`);

export function Accounts() {
  const wallet = useAddress();
  const withdraw = (contract: Address) =>
    perform({ withdraw: { contract } }, 'Your withdrawal').then(() => refresh('lists', 'accounts'));
  return (
    <section className="panel stack" aria-label="Accounts">
      <h2>Accounts</h2>
      <Loaded query={useQuery({ queryKey: ['lists', 'accounts'], queryFn: read, gcTime: 0 })}>
        {({ contracts, books }) => (
          <>
            <table>
              <thead>
                <tr>
                  <th>Game</th>
                  <th>Fees earned</th>
                  <th>To withdraw</th>
                </tr>
              </thead>
              <tbody>
                {contracts.map(({ name, contract, feeAccount, waiting }) => (
                  <tr key={contract}>
                    <th scope="row">{name}</th>
                    <td>{figure(books?.fees.find((fees) => fees.contract === contract)?.earned)}</td>
                    <td>
                      <Amount of={waiting} />{' '}
                      {waiting > 0n && feeAccount === wallet && (
                        <Button className="small" onPress={() => withdraw(contract)}>
                          Withdraw
                        </Button>
                      )}
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
            {books && books.duties.length > 0 && (
              <table>
                <thead>
                  <tr>
                    <th>Duty</th>
                    <th>Spent</th>
                    <th>Earned</th>
                  </tr>
                </thead>
                <tbody>
                  {books.duties.map(({ duty, spent, earned }) => (
                    <tr key={duty}>
                      <th scope="row">{capital(duty)}</th>
                      <td>{figure(spent)}</td>
                      <td>{figure(earned)}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            )}
            <small>
              {books
                ? 'The fees earned are counted only for the five games.'
                : "Only a site's index has what was earned and spent."}
            </small>
            {books?.gaps[0] !== undefined && (
              <small>The index lacks some blocks, so the duties may have spent and earned more.</small>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}
