// A table that waits for players.

import type { ReactNode } from 'react';
import { isFreeFor } from '../../generated/core';
import { plead } from '../account/channel';
import { play } from '../account/send';
import { useAddress } from '../account/wallet';
import { hasHouseBots, levelOf } from '../bots/roster';
import { hasRelay } from '../chain/site';
import { GAMES, type ViewProps } from '../games/catalog';
import { wayOn } from '../lib/navigation';
import { wayOf } from '../live/offer';
import { Copyable } from '../ui/Copyable';
import { Button } from '../ui/controls';
import { nameOf } from '../ui/Player';
import { Countdown, counted, tokens } from '../ui/words';
import { join } from './joining';

/** `entry` stands in for the button that takes a seat. */
export function Lobby({ game, seat, entry }: ViewProps & { entry?: ReactNode }) {
  const wallet = useAddress();
  const { table, gameRef, capacity } = game;
  const isForBots = table.invited.length > 0 && table.invited.every(levelOf);
  const mayFill = hasHouseBots && !table.isRanked && !GAMES[gameRef.kind].isDuel && table.invited.length === 0;
  const mayJoin = isFreeFor(game, wallet);
  const leave = async () => {
    const goOn = wayOn();
    await play(game, 'leave', 'Leaving the table');
    goOn(`/${gameRef.kind}`);
  };
  return (
    <section className="panel stack" aria-label="Lobby">
      <h2>{isForBots ? 'The bot is on its way' : `Waiting for ${counted(capacity - table.seats.length, 'player')}`}</h2>
      {table.invited.length > 0 && !isForBots && (
        <p>Reserved for {table.invited.map((guest) => (guest === wallet ? 'you' : nameOf(guest))).join(', ')}.</p>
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
            {mayFill && (
              <Button className="primary" onPress={() => plead('fill', gameRef, wallet)}>
                Fill with bots
              </Button>
            )}
            <Button onPress={leave}>Leave the table</Button>
          </div>
        </>
      )}
      <small>
        The table closes in <Countdown to={table.deadline} />
        {table.minStake > 0n ? '. Until the game begins, every stake can be taken back.' : '.'}
      </small>
    </section>
  );
}
