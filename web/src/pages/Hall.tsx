// One game's own page: a new game on any terms, and its tables.

import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import type { Venue } from '../../generated/core';
import { Cover } from '../art/Cover';
import { termsQuery } from '../chain/queries';
import { venueOf } from '../chain/suite';
import { GAMES, KINDS } from '../games/catalog';
import { useTitle } from '../shell/alerts';
import { MyGames, OpenTables, Watch } from '../table/Lists';
import { Lost } from './Lost';

function Open({ venue }: { venue: Venue }) {
  const { kind } = venue;
  const { name, pitch, Setup } = GAMES[kind];
  const isPaused = useQuery(termsQuery(venue)).data?.settings.paused;
  useTitle(name);
  return (
    <>
      <header className={`banner ${kind}`}>
        <div>
          <h1>{name}</h1>
          <p>
            {pitch} <Link href={`/rules/${kind}`}>Read the rules</Link>
          </p>
        </div>
        <Cover kind={kind} />
      </header>
      <div className="columns two">
        <div className="stack">
          {isPaused && <p className="note">The operator has paused new games. Those under way go on.</p>}
          <Setup venue={venue} />
        </div>
        <div className="stack">
          {kind !== 'solitaire' && (
            <OpenTables venues={[venue]} title={kind === 'gangwars' ? 'Upcoming battles' : undefined} />
          )}
          <MyGames venues={[venue]} />
          <Watch venues={[venue]} />
        </div>
      </div>
    </>
  );
}

export function Hall({ params }: { params: { kind: string } }) {
  const kind = KINDS.find((kind) => kind === params.kind);
  const venue = kind && venueOf(kind);
  return venue ? <Open venue={venue} /> : <Lost why={kind && 'This site takes no new games of that kind.'} />;
}
