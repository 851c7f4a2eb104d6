// A wallet's tournaments, with a cup for each place on a podium.

import { useQuery } from '@tanstack/react-query';
import { Suspense, useState } from 'react';
import type { Address } from '../../generated/core';
import { tournamentsQuery } from '../chain/queries';
import { List } from '../table/Listing';
import { Row } from './Upcoming';

const FIRST = 10;

export function Trophies({ wallet, title = 'Tournaments and trophies' }: { wallet: Address; title?: string }) {
  const [most, setMost] = useState(FIRST);
  const { data: ids = [] } = useQuery(tournamentsQuery(most, wallet));
  if (ids.length === 0) return null;
  return (
    <List title={title} empty="" onMore={ids.length >= most && (() => setMost(3 * most))}>
      {ids.map((id) => (
        <Suspense key={id}>
          <Row id={id} wallet={wallet} />
        </Suspense>
      ))}
    </List>
  );
}
