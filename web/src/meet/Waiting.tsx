// What a player's wish waits for, and the ways out.

import { now } from '../chain/head';
import { siteTime } from '../chain/site';
import { useStore } from '../lib/store';
import { listed, useNames } from '../people/names';
import { Button } from '../ui/controls';
import { Countdown } from '../ui/words';
import { openNow } from './asking';
import { matchmaker } from './line';
import { isSeating } from './pursuit';
import { type Pursuit, stopWaiting } from './wanted';
import { wishOf } from './wishes';

export function Waiting({ wanted: { code, wallet } }: { wanted: Pursuit }) {
  const [view, isBusy, nameOf] = [useStore(matchmaker), useStore(isSeating), useNames()];
  const { players, others, seats, isLink, isSlow } = wishOf(code, wallet);
  const { present = [wallet], away = [], held_until: held } = view?.standing.is === 'waiting' ? view.standing : {};
  const awaited = others.filter((player) => !present.includes(player));
  const isSeek = players.length === 0;
  const sentence = () => {
    if (isBusy) return 'Everyone is here. Taking the seats…';
    if (!view) return 'The site cannot be reached. Trying again…';
    if (view.refusal) return `The site cannot let you in: ${view.refusal}.`;
    if (away.length > 0) return `Waiting for ${listed(away.map(nameOf))} to come online.`;
    if (awaited.length > 0) return `Waiting for ${listed(awaited.map(nameOf))} to accept.`;
    if (seats > 2) return `Waiting for players: ${present.length} of ${seats} are here.`;
    return isSeek ? 'Looking for an opponent…' : 'Waiting for a friend to open your link.';
  };
  const mayOpen = !isBusy && seats === 2 && (isSeek || (away.length > 0 && (isSlow || !isLink)));
  return (
    <>
      <p role="status">
        {sentence()}{' '}
        {held && (
          <>
            You left a match lately, so you are passed over for <Countdown to={held - siteTime() + now()} />.
          </>
        )}
      </p>
      <div className="row">
        {mayOpen && (
          <Button className="small" onPress={() => openNow(code, wallet)}>
            {isSeek ? 'Leave a table open instead' : 'Keep a seat for them instead'}
          </Button>
        )}
        <Button className="small" onPress={stopWaiting}>
          Stop waiting
        </Button>
      </div>
    </>
  );
}
