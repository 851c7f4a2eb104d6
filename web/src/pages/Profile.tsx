import { useQueries, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { Link } from 'wouter';
import { type Address, type Game, parseAddress, type Profile as Ranking } from '../../generated/core';
import { useAddress } from '../account/wallet';
import type { Listed } from '../chain/lists';
import { awardsQuery, gameQuery, profileQuery } from '../chain/queries';
import { hasMatchmaker } from '../chain/site';
import { contractOf, pathOf } from '../chain/suite';
import { GAMES, KINDS } from '../games/catalog';
import { ChangeName } from '../people/Naming';
import { readPeople, useNames, usePerson } from '../people/names';
import { Badge } from '../ranks/Badge';
import { Chart } from '../ranks/Chart';
import { Crates } from '../ranks/Crates';
import { HeadToHead } from '../ranks/HeadToHead';
import { useTitle } from '../shell/alerts';
import { Export } from '../table/Export';
import { List } from '../table/Listing';
import { useGamesOf } from '../table/mine';
import { Ending, Row } from '../table/Rows';
import { Trophies } from '../tournament/Trophies';
import { Loaded } from '../ui/Loaded';
import { Name } from '../ui/Player';
import { reasonOf } from '../ui/toasts';
import { counted, dateOf } from '../ui/words';
import { Lost } from './Lost';

/** How many games are read at a time. */
const PAGE = 20;

function Rank({ wallet, profile }: { wallet: Address; profile: Ranking }) {
  const { points, rung, next } = profile;
  const [isMine, person] = [useAddress() === wallet, usePerson(wallet)];
  return (
    <header className="panel rank">
      <Badge profile={profile} isMine={isMine} />
      <div className="stack">
        <h1>
          <Name address={wallet} isFull /> <span className="tag gold">{rung.rank}</span>
          {!isMine && person?.online && <span className="tag">Online</span>}
        </h1>
        <code>{wallet}</code>
        <progress
          value={next ? points - rung.from : 1}
          max={next ? next.from - rung.from : 1}
          aria-label="The way to the next rank"
        />
        <p>
          <b>{counted(points, 'point')}.</b>{' '}
          {next ? `${(next.from - points).toLocaleString('en')} more to ${next.rank}.` : 'There is no higher rank.'}
        </p>
        <div className="row">
          {isMine ? (
            hasMatchmaker && <ChangeName wallet={wallet} />
          ) : (
            <Link href={`/challenge/${wallet}`} className="button primary">
              Challenge
            </Link>
          )}
        </div>
      </div>
    </header>
  );
}

function Tallies({ profile }: { profile: Ranking }) {
  return (
    <table>
      <thead>
        <tr>
          {['Game', 'Played', 'Won', 'Drawn', 'Rating'].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {profile.games.map(({ kind, played, won, drawn, rating }) => (
          <tr key={kind}>
            <th scope="row">{GAMES[kind].name}</th>
            <td>{played}</td>
            <td>{won}</td>
            <td>{drawn}</td>
            <td>{rating ?? '–'}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What each of some games earned a wallet, in the order in which they were counted, and how many are not known. */
function useEarnings(wallet: Address, games: Listed[]) {
  const reported = games.filter(({ table }) => table.isReported);
  const lists = useQueries({
    queries: reported.map(({ gameRef, awards }) => ({ ...awardsQuery(gameRef), initialData: awards })),
  });
  const earnings = reported.flatMap(({ gameRef }, place) => {
    const award = lists[place]?.data?.find((award) => award.wallet === wallet);
    return award ? [{ gameRef, ...award }] : [];
  });
  earnings.sort((a, b) => a.total - b.total || a.block - b.block);
  return { earnings, missing: lists.filter((list) => list.isError).length };
}

/** A game that was listed as under way is kept up to date. */
function Played({ listed, wallet, earned }: { listed: Game; wallet: Address; earned?: string }) {
  const { data: fresh } = useQuery({ ...gameQuery(listed.gameRef), enabled: !listed.table.end });
  const game = listed.table.end ? listed : (fresh ?? listed);
  const { end, stage } = game.table;
  return (
    <Row entry={game} detail={end && `${dateOf(end.at)} · ${earned ?? end.reason}`}>
      {end ? (
        <Ending game={game} wallet={wallet} />
      ) : (
        <span className="tag">{stage === 'open' ? 'Waiting' : 'Under way'}</span>
      )}
    </Row>
  );
}

function Record({ wallet, profile }: { wallet: Address; profile?: Ranking }) {
  const [count, setCount] = useState(PAGE);
  const { games, hasMore } = useGamesOf(wallet, count);
  const { earnings, missing } = useEarnings(wallet, games);
  const battles = contractOf('gangwars');
  return (
    <div className="columns two">
      <div className="stack">
        <HeadToHead opponent={wallet} />
        <section className="panel stack" aria-label="Ranked games">
          <h2>Ranked games</h2>
          {profile &&
            (profile.games.length > 0 ? (
              <Tallies profile={profile} />
            ) : (
              <p className="empty">None yet. Each one gives points, won or lost.</p>
            ))}
          <Chart name="Points" readings={earnings.map(({ at, total }) => ({ at, value: total }))} />
          {KINDS.map((kind) => (
            <Chart
              key={kind}
              name={`${GAMES[kind].name} rating`}
              readings={earnings.flatMap(({ gameRef, at, rating }) =>
                gameRef.kind === kind && rating !== undefined ? [{ at, value: rating }] : [],
              )}
            />
          ))}
          {missing > 0 && (
            <p className="note">
              The charts lack {counted(missing, 'game')}, whose points are in blocks that the node no longer has.
            </p>
          )}
        </section>
        <Trophies wallet={wallet} />
        {battles && <Crates wallet={wallet} gameContract={battles} />}
      </div>
      <div className="stack">
        <List title="Games" empty="No game has been played yet." onMore={hasMore && (() => setCount(count + PAGE))}>
          {games.map((game) => (
            <Played
              key={pathOf(game.gameRef)}
              listed={game}
              wallet={wallet}
              earned={earnings.find(({ gameRef }) => gameRef === game.gameRef)?.words}
            />
          ))}
        </List>
        <div className="row">
          {KINDS.filter((kind) => GAMES[kind].isDuel).map((kind) => (
            <Export key={kind} kind={kind} player={wallet} />
          ))}
        </div>
      </div>
    </div>
  );
}

function Found({ wallet }: { wallet: Address }) {
  const query = useQuery(profileQuery(wallet));
  // Whether they are online.
  useEffect(() => void readPeople([wallet]), [wallet]);
  useTitle(useNames()(wallet));
  return (
    <>
      <Loaded query={query}>{(profile) => <Rank wallet={wallet} profile={profile} />}</Loaded>
      <Record wallet={wallet} profile={query.data} />
    </>
  );
}

export default function Profile({ params }: { params: { address: string } }) {
  try {
    return <Found wallet={parseAddress(params.address)} />;
  } catch (error) {
    return <Lost why={reasonOf(error)} />;
  }
}
