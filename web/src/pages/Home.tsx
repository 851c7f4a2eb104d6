import { Link } from 'wouter';
import type { GameContract } from '../../generated/core';
import { Cover } from '../art/Cover';
import { hasReferee } from '../chain/site';
import { contractOf } from '../chain/suite';
import { GAMES, KINDS } from '../games/catalog';
import { SCREENS } from '../games/screens';
import { useTitle } from '../shell/alerts';
import { MyGames, OpenTables, Watch } from '../table/Lists';
import { quickGame } from '../table/matching';
import { Button } from '../ui/controls';

function Poster({ gameContract }: { gameContract: GameContract }) {
  const { kind } = gameContract;
  const { name, pitch } = GAMES[kind];
  const { words, start } = SCREENS[kind];
  return (
    <section className={`poster ${kind}`} aria-label={name}>
      <Link href={`/${kind}`} className="face">
        <Cover kind={kind} />
        <h2>{name}</h2>
        <p>{pitch}</p>
      </Link>
      <div className="row">
        <Button className="primary" onPress={() => start(gameContract)}>
          {words}
        </Button>
        {GAMES[kind].isDuel && <Button onPress={() => quickGame(gameContract)}>Quick game</Button>}
        <Link href={`/${kind}`} className="button">
          {GAMES[kind].isDuel ? 'Friends and stakes' : 'More ways to play'}
        </Link>
      </div>
    </section>
  );
}

export function Home() {
  const gameContracts = KINDS.flatMap((kind) => contractOf(kind) ?? []);
  useTitle('');
  return (
    <>
      <h1 className="motto">
        Five games. One rank. <em>Stakes that only the contracts hold.</em>
      </h1>
      {hasReferee && (
        <p className="faint">
          In live games this site referees the clocks. It cannot change a move or take a stake, but is trusted to say
          whose time ran out.
        </p>
      )}
      <div className="posters">
        {gameContracts.map((gameContract) => (
          <Poster key={gameContract.kind} gameContract={gameContract} />
        ))}
      </div>
      <div className="columns">
        <MyGames gameContracts={gameContracts} />
        <OpenTables gameContracts={gameContracts} />
        <Watch gameContracts={gameContracts} />
      </div>
    </>
  );
}
