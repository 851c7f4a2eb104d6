// One game's own page: a new game on any terms, and its tables.

import { useQuery } from '@tanstack/react-query';
import { lazy } from 'react';
import { Link } from 'wouter';
import type { GameContract } from '../../generated/core';
import { Cover } from '../art/Cover';
import { termsQuery } from '../chain/queries';
import { contractOf, hallOf, suite } from '../chain/suite';
import { GAMES, KINDS } from '../games/catalog';
import { SCREENS } from '../games/screens';
import { useTitle } from '../shell/alerts';
import { Export } from '../table/Export';
import { MyGames, OpenTables, Watch } from '../table/Lists';
import { Lost } from './Lost';

const OtherHall = lazy(async () => ({ default: (await import('../games/other')).Hall }));

function Open({ gameContract }: { gameContract: GameContract }) {
  const { kind } = gameContract;
  const { name, pitch, tables } = GAMES[kind];
  const { Setup } = SCREENS[kind];
  const isPaused = useQuery(termsQuery(gameContract)).data?.settings.paused;
  useTitle(name);
  return (
    <>
      <header className={`banner ${kind}`}>
        <div>
          <h1>{name}</h1>
          <p>
            {pitch} <Link href={`/rules/${kind}`}>Read the rules</Link>
            {GAMES[kind].isDuel && (
              <>
                {' or '}
                <Link href={`/practice/${kind}`}>practise against a bot</Link>
              </>
            )}
          </p>
        </div>
        <Cover kind={kind} />
      </header>
      <div className="columns two">
        <div className="stack">
          {isPaused && <p className="note">The operator has paused new games. Those under way go on.</p>}
          <Setup gameContract={gameContract} />
        </div>
        <div className="stack">
          {tables && <OpenTables kind={kind} title={tables} />}
          <MyGames kind={kind} />
          <Watch kind={kind} />
          {GAMES[kind].isDuel && <Export kind={kind} />}
        </div>
      </div>
    </>
  );
}

export function Hall({ params }: { params: { kind: string } }) {
  const kind = KINDS.find((kind) => kind === params.kind);
  const other = suite.others.find(({ contract }) => hallOf({ kind: 'other', contract }) === `/${params.kind}`);
  if (other) return <OtherHall other={other} />;
  const gameContract = kind && contractOf(kind);
  return gameContract ? (
    <Open gameContract={gameContract} />
  ) : (
    <Lost why={kind && 'This site takes no new games of that kind.'} />
  );
}
