// Who is online, and the search for a player.

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'wouter';
import { useAddress } from '../account/wallet';
import { hasMatchmaker } from '../chain/site';
import { useStore } from '../lib/store';
import { matchmaker } from '../meet/line';
import { findPeople } from '../people/names';
import { useTitle } from '../shell/alerts';
import { List } from '../table/Listing';
import { Field } from '../ui/controls';
import { Player } from '../ui/Player';
import { Lost } from './Lost';

export default function Players() {
  const [typed, setTyped] = useState('');
  const [me, view, search] = [useAddress(), useStore(matchmaker), typed.trim()];
  const { data: people = [] } = useQuery({
    queryKey: ['players', search, view?.online, view?.names, view?.wallet],
    queryFn: () => findPeople(search ? { search } : {}),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  useTitle('Players');
  if (!hasMatchmaker) return <Lost why="This copy of the app has no site, so it knows no names." />;
  const shown = search ? people : people.toSorted((a, b) => a.name.localeCompare(b.name));
  return (
    <div className="stack narrow">
      <div className="panel stack">
        <h1>Players</h1>
        <Field label="Search by name" type="search" value={typed} onChange={({ target }) => setTyped(target.value)} />
      </div>
      <List title={search ? 'Found' : 'Online'} empty={search ? 'No name has that in it.' : 'Nobody is online.'}>
        {shown.map(({ wallet, online }) => (
          <li key={wallet} className="entry">
            <Player address={wallet} isPlain />
            <span>{search && online && <span className="tag gold">Online</span>}</span>
            {wallet !== me && (
              <Link href={`/challenge/${wallet}`} className="button small">
                Challenge
              </Link>
            )}
          </li>
        ))}
      </List>
    </div>
  );
}
