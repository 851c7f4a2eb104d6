import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { type Address, clockText, type GameContract } from '../../../generated/core';
import { useAddress } from '../../account/wallet';
import { bestsQuery, termsQuery } from '../../chain/queries';
import { Choices, Form } from '../../ui/controls';
import { tokens } from '../../ui/words';
import { deal } from './deal';

function Records({ wallet, gameContract }: { wallet: Address; gameContract: GameContract }) {
  const { data: bests = [] } = useQuery(bestsQuery(wallet, gameContract));
  return (
    <section className="panel" aria-label="Your records">
      <h2>Your records</h2>
      <table>
        <thead>
          <tr>
            <th>Ranked</th>
            <th>Won</th>
            <th>Fewest moves</th>
            <th>Best time</th>
          </tr>
        </thead>
        <tbody>
          {bests.map(({ isEasy, played, won, fewestMoves, bestMillis }) => (
            <tr key={String(isEasy)}>
              <th scope="row">{isEasy ? 'Easy' : 'Normal'}</th>
              <td>
                {won} of {played}
              </td>
              <td>{won > 0 ? fewestMoves : '–'}</td>
              <td>{won > 0 ? clockText(bestMillis) : '–'}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Setup({ gameContract }: { gameContract: GameContract }) {
  const wallet = useAddress();
  const { price = 0n, dealers = 1 } = useQuery(termsQuery(gameContract)).data?.dealing ?? {};
  const [easy, setEasy] = useState(false);
  const [wantsCasual, setCasual] = useState(false);
  const casual = wantsCasual || dealers === 0;
  const ranked = `A dealer turns each card, so you cannot know one beforehand, and a win gives points. ${price > 0n ? `The dealer asks ${tokens(price)}.` : ''}`;
  return (
    <>
      <Form submit="Deal" isPrimary className="panel stack" onSend={() => deal(gameContract, easy, casual)}>
        <h2>A new game</h2>
        <Choices
          label="Difficulty"
          options={[
            [false, 'Normal'],
            [true, 'Easy: the Aces start home'],
          ]}
          value={easy}
          onChange={setEasy}
        />
        {dealers > 0 && (
          <Choices
            label="Kind"
            options={[
              [false, 'Ranked'],
              [true, 'Casual'],
            ]}
            value={casual}
            onChange={setCasual}
          />
        )}
        <p className="note">{casual ? 'A casual game needs no dealer, and gives no points.' : ranked}</p>
      </Form>
      {wallet && <Records wallet={wallet} gameContract={gameContract} />}
    </>
  );
}
