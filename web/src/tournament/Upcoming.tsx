// The tournaments that are about to begin, or under way. With none, none of their code is loaded.

import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense, useState } from 'react';
import { Link } from 'wouter';
import { tournamentsQuery } from '../chain/queries';
import { suite } from '../chain/suite';
import { List } from '../table/Listing';

export const Row = lazy(() => import('./Row'));

const FIRST = 10;

export function Upcoming({ hasLink = true }: { hasLink?: boolean }) {
  const [most, setMost] = useState(FIRST);
  const { data: ids = [] } = useQuery(tournamentsQuery(most));
  if (!suite.tournament) return null;
  const link = hasLink && (
    <Link href="/tournaments" className="button small">
      Hold a tournament
    </Link>
  );
  return (
    <List
      title="Tournaments"
      empty="None is planned."
      onMore={ids.length >= most && (() => setMost(3 * most))}
      after={link}
    >
      {ids.map((id) => (
        <Suspense key={id}>
          <Row id={id} />
        </Suspense>
      ))}
    </List>
  );
}
