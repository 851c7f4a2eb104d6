// What every game's page has around its board.

import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { play } from '../account/send';
import { hallOf, pathOf } from '../chain/suite';
import { clockName, GAMES, type ViewProps } from '../games/catalog';
import { gameName } from '../games/names';
import { useStore } from '../lib/store';
import { useTitle } from '../shell/alerts';
import { ties } from '../tournament/ties';
import { Button } from '../ui/controls';
import { confirm } from '../ui/dialogs';
import { Amount, tokens } from '../ui/words';
import { Awaited } from './Awaited';
import { Fairness } from './Fairness';
import { Lobby } from './Lobby';
import { Result } from './Result';
import { Unsettled } from './Unsettled';

interface Props extends ViewProps {
  board: ReactNode;
  /** In place of the usual lobby. */
  lobby?: ReactNode;
  /** Whether the result would spoil what is still being shown. */
  isUntold?: boolean;
  /** In place of the rematch. */
  next?: ReactNode;
  /** The same, unless the game is a tournament's. */
  fallback?: ReactNode;
  hasClocks?: boolean;
  /** In place of what the chain awaits. */
  awaited?: ReactNode;
  /** Small buttons, beside the one for the rules. */
  tools?: ReactNode;
  children?: ReactNode;
}

export function Frame({
  game,
  seat,
  board,
  lobby,
  isUntold,
  next,
  fallback,
  hasClocks,
  awaited,
  tools,
  children,
}: Props) {
  const { gameRef, table, clock } = game;
  const name = gameName(gameRef);
  const { pot } = table;
  const tie = useStore(ties)[pathOf(gameRef)];
  const back = tie && (
    <Link href={tie.path} className="button primary">
      To the standings
    </Link>
  );
  useTitle(`${name} ${gameRef.id}`);
  return (
    <div className={`game ${gameRef.kind} ${table.stage}`}>
      <header className="heading">
        <h1>
          <Link href={hallOf(gameRef)}>{name}</Link> <span className="faint">{gameRef.id}</span>
        </h1>
        {tie && (
          <Link href={tie.path} className="tag gold">
            Round {tie.round}
          </Link>
        )}
        {clock && <span className="tag">{clockName(clock)}</span>}
        {game.live && !game.live.isOnChain && !table.end && <span className="tag hot">Live</span>}
        {!table.end && <span className="tag">{table.isRanked ? 'Ranked' : 'Casual'}</span>}
        {pot > 0n && (
          <span className="tag gold">
            <Amount of={pot} /> staked
          </span>
        )}
        {seat === undefined && table.stage === 'playing' && <span className="tag">Watching</span>}
      </header>
      <div className="state stack">
        {table.stage === 'open' && (lobby ?? <Lobby game={game} seat={seat} />)}
        {table.end && !isUntold && <Result game={game} seat={seat} next={next ?? back ?? fallback} />}
        {awaited ?? <Awaited game={game} seat={seat} hasClocks={hasClocks} />}
        {pot > 0n && <Unsettled game={game} />}
      </div>
      <div className="arena">{board}</div>
      <div className="side stack">
        {children}
        <div className="row">
          {gameRef.kind !== 'other' && (
            <Link href={`/rules/${gameRef.kind}`} className="button small">
              Rules
            </Link>
          )}
          {tools}
          {!GAMES[gameRef.kind].isDuel && table.stage !== 'open' && !table.end?.isVoid && <Fairness game={game} />}
        </div>
      </div>
    </div>
  );
}

export function Resign({
  game,
  seat,
  words = 'Resign',
  note,
  instead,
}: Required<ViewProps> & { words?: string; note?: string; instead?(): unknown }) {
  const stake = GAMES[game.gameRef.kind].isStaked ? (game.table.seats[seat]?.stake ?? 0n) : 0n;
  const loss = (
    <p>
      {stake > 0n ? `You give up the game, and your stake of ${tokens(stake)}.` : 'You give up the game.'} {note}
    </p>
  );
  const resign = async () =>
    (await confirm(`${words}?`, loss, words)) && (instead ? instead() : play(game, 'resign', 'Your resignation'));
  return <Button onPress={resign}>{words}</Button>;
}
