// When a ranked battle starts: at its announced time, or once all who have entered are ready.

import { useQuery } from '@tanstack/react-query';
import type { Address } from '../../../generated/core';
import { plead } from '../../account/channel';
import { hasHouseBots } from '../../bots/roster';
import { askSite } from '../../chain/siteIndex';
import { useHasPassed } from '../../chain/time';
import { Button } from '../../ui/controls';
import { Countdown } from '../../ui/words';
import type { ViewProps } from '../catalog';

interface Plan {
  starts_ms: number | null;
  ready: Address[];
  daily_limit: number;
}

/** How often the site is asked for a time, which it sets a moment after the first entry. */
const TRIES = 20;

export function Muster({ game: { gameRef, table }, seat }: ViewProps) {
  const { contract, id } = gameRef;
  const { data, refetch } = useQuery({
    queryKey: ['muster', contract, id, table.seats.length],
    queryFn: async () => (await askSite<Plan>(`battle/${contract}/${id}`, {})) ?? null,
    enabled: hasHouseBots,
    refetchInterval: ({ state }) =>
      table.seats.length > 0 && !state.data?.starts_ms && state.dataUpdateCount < TRIES && 500,
  });
  const time = data?.starts_ms;
  const isDue = useHasPassed(time ?? Number.POSITIVE_INFINITY);
  const wallet = seat === undefined ? undefined : table.seats[seat]?.wallet;
  if (!data) return null;
  const isReady = data.ready.some((ready) => ready === wallet);
  return (
    <>
      {time && (
        <p role="status">
          {isDue ? (
            "The house's fighters are taking the free seats."
          ) : (
            <>
              It starts in <Countdown to={time} />, or once everyone in it is ready. {isReady && <b>You are ready.</b>}
            </>
          )}
        </p>
      )}
      {time && wallet && !isReady && !isDue && (
        <Button className="primary" onPress={() => plead('fill', gameRef, wallet).then(() => refetch())}>
          I am ready
        </Button>
      )}
      <small>
        The house's fighters fill the seats that are left. You can fight beside them {data.daily_limit} times a day.
      </small>
    </>
  );
}
