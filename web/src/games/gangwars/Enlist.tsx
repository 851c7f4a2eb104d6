// Entering a battle: with a character of the roster, or in a ranked one with the site's.

import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import {
  type Address,
  type Battle,
  type Game,
  type Hero,
  heroOf,
  type Recruit,
  rosterHeroes,
  type Ticket,
} from '../../../generated/core';
import { plead } from '../../account/channel';
import { ready } from '../../account/ready';
import { BackupOffer } from '../../account/Saving';
import { Portrait } from '../../art/Portrait';
import { cratesQuery, refresh } from '../../chain/queries';
import { takeSeat } from '../../table/seating';
import { Button, Choices, Field, Form } from '../../ui/controls';
import { capital } from '../../ui/words';
import { Sheet } from './Sheet';

interface Props {
  game: Game;
  battle: Battle;
}

type EntryProps = Props & { hero: Hero; recruit: Omit<Recruit, 'medicBelow'>; children?: React.ReactNode };

function Entry({ game, battle, hero, recruit, children }: EntryProps) {
  const [below, setBelow] = useState<number>();
  const medicBelow = Math.min(below ?? hero.medicBelow, hero.health);
  const { gameRef } = game;
  const action = () => ({ play: { gameRef, act: { enlist: { recruit: { ...recruit, medicBelow } } } } });
  const enter = () =>
    takeSeat({ what: 'Your fighter', action }).finally(() => refresh('game', gameRef.contract, gameRef.id));
  return (
    <Form submit="Enter the battle" isPrimary onSend={enter}>
      {children}
      <Sheet hero={hero} />
      {battle.hasKits && (hero.kits > 0 || recruit.spend !== undefined) && (
        <Field
          label={`Use a medic kit below ${medicBelow} health`}
          type="range"
          max={hero.health}
          value={medicBelow}
          onChange={({ target }) => setBelow(target.valueAsNumber)}
          hint="Too high wastes healing. Too low, and one blow may kill first."
        />
      )}
    </Form>
  );
}

function FromRoster({ game, battle }: Props) {
  const [heroes] = useState(rosterHeroes);
  const [wanted, setWanted] = useState(0);
  const free = heroes
    .map((hero, number) => ({ hero, number }))
    .filter(({ hero }) => battle.fighters.every((taken) => taken.hero.id !== hero.id));
  const chosen = free.find(({ number }) => number === wanted) ?? free[0];
  const face = (hero: Hero, number: number) => (
    <>
      <Portrait hero={hero} />
      <span className="unseen">Fighter {number + 1}</span>
    </>
  );
  return (
    chosen && (
      <Entry game={game} battle={battle} hero={chosen.hero} recruit={{ number: chosen.number }}>
        <Choices
          label="Your fighter"
          className="choices faces"
          options={free.map(({ hero, number }) => [number, face(hero, number)])}
          value={chosen.number}
          onChange={setWanted}
        />
      </Entry>
    )
  );
}

function WithTicket({ game, battle, wallet, ticket }: Props & { wallet: Address; ticket: Ticket }) {
  const { data: crates = [] } = useQuery(cratesQuery(wallet, game.gameRef));
  const [boost, setBoost] = useState('');
  const boosts = [...new Set(crates.map((crate) => crate.boost))];
  return (
    <>
      <Entry
        game={game}
        battle={battle}
        hero={heroOf(ticket)}
        recruit={{ ticket, spend: crates.find((crate) => crate.boost === boost)?.id }}
      >
        {boosts.length > 0 && (
          <Choices
            label="Spend a crate"
            options={['', ...boosts].map((name) => [name, capital(name || 'none')])}
            value={boost}
            onChange={setBoost}
          />
        )}
      </Entry>
      <small>
        Have any page of this site open when the battle starts, or within ten minutes. Otherwise your fighter starts
        dead.
      </small>
      <BackupOffer address={wallet} />
    </>
  );
}

export function Enlist({ game, battle }: Props) {
  const [given, setGiven] = useState<{ wallet: Address; ticket: Ticket }>();
  if (!game.table.isRanked) return <FromRoster game={game} battle={battle} />;
  if (given) return <WithTicket game={game} battle={battle} {...given} />;
  const ask = async () => {
    const wallet = await ready();
    if (wallet) setGiven({ wallet, ticket: await plead<Ticket>('character', game.gameRef, wallet) });
  };
  return (
    <Button className="primary" onPress={ask}>
      Get my fighter
    </Button>
  );
}
