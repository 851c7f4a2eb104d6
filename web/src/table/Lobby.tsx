// A table that waits for players.

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isFreeFor } from '../../generated/core';
import { plead } from '../account/channel';
import { play } from '../account/send';
import { useAddress } from '../account/wallet';
import { readObstacle } from '../bots/obstacle';
import { hasHouseBots, levelOf } from '../bots/roster';
import { hasRelay } from '../chain/site';
import { hallOf } from '../chain/suite';
import { GAMES, type ViewProps } from '../games/catalog';
import { wayOn } from '../lib/navigation';
import { wayOf } from '../live/offer';
import { useNames } from '../people/names';
import { Copyable } from '../ui/Copyable';
import { Button } from '../ui/controls';
import { Countdown, counted, tokens } from '../ui/words';
import { join } from './joining';
import { seatOf } from './seats';

/** How often the site is asked whether its bots can come. */
const ASK_MS = 5_000;

/** `entry` stands in for the button that takes a seat, and `children` tell more of the wait. */
export function Lobby({ game, seat, entry, children }: ViewProps & { entry?: ReactNode; children?: ReactNode }) {
  const [wallet, nameOf] = [useAddress(), useNames()];
  const { table, gameRef, capacity } = game;
  const awaited = table.invited.filter((guest) => seatOf(table, guest) === undefined);
  const isForBots = awaited.length > 0 && awaited.every(levelOf);
  const mayFill = hasHouseBots && !table.isRanked && !GAMES[gameRef.kind].isDuel && table.invited.length === 0;
  const mayJoin = isFreeFor(game, wallet);
  const { data: obstacle } = useQuery({
    queryKey: ['obstacle', gameRef.contract, gameRef.id],
    queryFn: async () => (await readObstacle(wallet ?? '', awaited[0], game.clock, gameRef)) ?? null,
    enabled: seat !== undefined && (isForBots || mayFill),
    refetchInterval: ASK_MS,
  });
  const isComing = isForBots && !obstacle;
  const leave = async () => {
    const goOn = wayOn();
    await play(game, 'leave', 'Leaving the table');
    goOn(hallOf(gameRef));
  };
  return (
    <section className="panel stack" aria-label="Lobby">
      <h2>{isComing ? 'The bot is on its way' : `Waiting for ${counted(capacity - table.seats.length, 'player')}`}</h2>
      {obstacle && <p className="note wrong">{obstacle}</p>}
      {children}
      {awaited.length > 0 && !isComing && (
        <p>Reserved for {awaited.map((guest) => (guest === wallet ? 'you' : nameOf(guest))).join(', ')}.</p>
      )}
      {mayJoin &&
        (entry ?? (
          <Button className="primary" onPress={() => join(game)}>
            {table.minStake > 0n ? `Join for ${tokens(table.minStake)}` : 'Join'}
          </Button>
        ))}
      {wayOf(game) === 'unrefereed' && hasRelay && mayJoin && (
        <Button className="small" onPress={() => join(game, 'unrefereed')}>
          Sit down to play live, with no referee
        </Button>
      )}
      {wallet && seat !== undefined && (
        <>
          {!isForBots && <Copyable label="Send a friend this link" text={location.href} />}
          <div className="row">
            {mayFill && !obstacle && (
              <Button className="primary" onPress={() => plead('fill', gameRef, wallet)}>
                Fill with bots
              </Button>
            )}
            <Button onPress={leave}>Leave the table</Button>
          </div>
        </>
      )}
      <small hidden={Boolean(children)}>
        The table closes in <Countdown to={table.deadline} />
        {table.minStake > 0n ? '. Until the game begins, every stake can be taken back.' : '.'}
      </small>
    </section>
  );
}
