// The page of a listed duel that is none of ours. No other page depends on its contract's answers.

import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { type GameContract, isFreeFor, type Other, readGame, readOpenTables, type Side } from '../../../generated/core';
import { useAddress } from '../../account/wallet';
import { Lost } from '../../pages/Lost';
import { useTitle } from '../../shell/alerts';
import { List, TITLES } from '../../table/Listing';
import { anySide, open } from '../../table/opening';
import { FreshRow } from '../../table/Rows';
import { readGuests, readStake } from '../../table/Stakes';
import { AmountField } from '../../ui/amounts';
import { Choices, Field, Form } from '../../ui/controls';
import { Loading } from '../../ui/Loaded';
import { capital } from '../../ui/words';
import { clockName } from '../catalog';
import { COLOURS } from '../duel/colours';
import { duelQuery, gameContractOf, ownGamesQuery } from './queries';

const CLOCKS = [
  { base: 600, increment: 10 },
  { base: 1_800, increment: 20 },
  { base: 86_400, increment: 0 },
] as const;

function Setup({ gameContract }: { gameContract: GameContract }) {
  const [pace, setPace] = useState(1);
  const [colour, setColour] = useState<Side | 'any'>('any');
  const start = async (field: (name: string) => string) => {
    const duel = { side: colour === 'any' ? anySide() : colour, clock: CLOCKS[pace] ?? CLOCKS[1] };
    return open(gameContract, {
      setup: { duel },
      way: 'chain',
      stake: readStake(field),
      invited: await readGuests(field),
    });
  };
  return (
    <Form submit="Open a table" isPrimary className="panel stack" onSend={start}>
      <h2>A new game</h2>
      <Choices
        label="Clock, in minutes + seconds a move"
        options={CLOCKS.map((clock, place) => [place, clockName(clock)])}
        value={pace}
        onChange={setPace}
      />
      <Choices label="Your colour" options={COLOURS} value={colour} onChange={setColour} />
      <AmountField label="Stake" name="stake" placeholder="0" />
      <Field
        label="Only for this player"
        name="guests"
        autoCapitalize="none"
        hint="A name or an address. Leave it empty for anyone."
      />
    </Form>
  );
}

function Tables({ other }: { other: Other }) {
  const wallet = useAddress();
  const queryFn = async () =>
    Promise.all((await readOpenTables(gameContractOf(other))).entries.map(({ gameRef }) => readGame(gameRef)));
  const { data: tables = [] } = useQuery({ queryKey: ['lists', other.contract], queryFn });
  const { data: own = [] } = useQuery(ownGamesQuery(other, wallet));
  const lists = [
    [TITLES.open, tables.filter((game) => isFreeFor(game, wallet))],
    [TITLES.mine, own],
  ] as const;
  return lists.map(([words, games]) => (
    <List key={words.title} {...words}>
      {games.map((game) => (
        <FreshRow key={game.gameRef.id} listed={game} />
      ))}
    </List>
  ));
}

export function Hall({ other }: { other: Other }) {
  const { data: isDuel, isPending } = useQuery(duelQuery(other));
  useTitle(capital(other.name));
  if (!isDuel) return isPending ? <Loading /> : <Lost why="That contract does not answer as a duel does." />;
  return (
    <>
      <h1>{capital(other.name)}</h1>
      <p className="prose">
        This site's operator has added this game. Its rules and its stakes are in a contract of its own, which is no
        part of Inkade. Moves are typed, and each is made on the chain.
      </p>
      <div className="columns two">
        {other.listing === 'active' ? (
          <Setup gameContract={gameContractOf(other)} />
        ) : (
          <p className="note">It takes no new games.</p>
        )}
        <div className="stack">
          <Tables other={other} />
        </div>
      </div>
    </>
  );
}
