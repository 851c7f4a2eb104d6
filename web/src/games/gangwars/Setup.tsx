import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'wouter';
import type { GameContract } from '../../../generated/core';
import { useAddress } from '../../account/wallet';
import { hasHouseBots } from '../../bots/roster';
import { listQuery } from '../../chain/queries';
import { pathOf } from '../../chain/suite';
import { Crates } from '../../ranks/Crates';
import { RANKED_BATTLE } from '../../table/Listing';
import { open } from '../../table/opening';
import { Choices, Form } from '../../ui/controls';

export function Setup({ gameContract }: { gameContract: GameContract }) {
  const wallet = useAddress();
  const ranked = useQuery(listQuery(RANKED_BATTLE, 1)).data?.games[0];
  const [size, setSize] = useState(3);
  return (
    <>
      <section className="panel stack" aria-label="The ranked battle">
        <h2>The ranked battle</h2>
        <p>
          The site gives you a fighter, and the battle gives points and crates.{' '}
          {hasHouseBots && 'You need nobody else for it.'}
        </p>
        {ranked ? (
          <Link href={pathOf(ranked.gameRef)} className="button primary">
            Go to it: {ranked.table.seats.length} of {ranked.capacity} are in
          </Link>
        ) : (
          <p className="empty">None is open at the moment.</p>
        )}
      </section>
      <Form
        submit="Open a battle"
        className="panel stack"
        onSend={() => open(gameContract, { setup: { gangwars: { size } }, casual: true })}
      >
        <h2>A casual battle</h2>
        <p>Choose any fighter, and bring friends or bots.</p>
        <Choices label="Gangs of" options={[3, 4, 5].map((size) => [size, size])} value={size} onChange={setSize} />
      </Form>
      {wallet && <Crates wallet={wallet} gameContract={gameContract} />}
    </>
  );
}
