// Has an usher look after each of the wallet's tournaments, whichever page is open.

import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense, useState } from 'react';
import type { Address } from '../../generated/core';
import { now } from '../chain/head';
import { tournamentsQuery } from '../chain/queries';
import { Boundary } from '../shell/Boundary';

const Usher = lazy(() => import('./Usher'));

/** So many of the wallet's newest are looked at. */
const MOST = 20;

/** For so long after its end, one may still have a table to close. */
const AFTERMATH_MS = 3_600_000;

export function Attendance({ wallet }: { wallet: Address }) {
  const [since] = useState(() => now() - AFTERMATH_MS);
  const { data: ids = [] } = useQuery({ ...tournamentsQuery(MOST, wallet, since), placeholderData: undefined });
  return (
    <Boundary isHidden>
      <Suspense>
        {ids.map((id) => (
          <Usher key={`${wallet} ${id}`} id={id} wallet={wallet} />
        ))}
      </Suspense>
    </Boundary>
  );
}
