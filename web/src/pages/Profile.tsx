import { useQueries, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { type Address, type Entry, parseAddress, type Profile as Ranking } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { awardsQuery, profileQuery } from '../chain/queries';
import { contractOf, pathOf } from '../chain/suite';
import { GAMES, KINDS } from '../games/catalog';
import { Badge } from '../ranks/Badge';
import { Chart } from '../ranks/Chart';
import { Crates } from '../ranks/Crates';
import { useTitle } from '../shell/alerts';
import { useGamesOf } from '../table/mine';
import { List, Row } from '../table/Rows';
import { Loaded } from '../ui/Loaded';
import { Name, nameOf } from '../ui/Player';
import { reasonOf } from '../ui/toasts';
import { counted, dateOf } from '../ui/words';
import { Lost } from './Lost';

/** How many games are read at a time. */
const PAGE = 20;

function Rank({ wallet, profile }: { wallet: Address; profile: Ranking }) {
  const { points, rung, next } = profile;
  return (
    <header className="panel rank">
      <Badge profile={profile} isMine={useAddress() === wallet} />
      <div className="stack">
        <h1>
          <Name address={wallet} /> <span className="tag gold">{rung.rank}</span>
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

/** What each of some games earned a wallet, in the order in which they were counted. */
function useEarnings(wallet: Address, entries: Entry[]) {
  const reported = entries.filter(({ table }) => table.isReported);
  const lists = useQueries({ queries: reported.map(({ gameRef }) => awardsQuery(gameRef)) });
  const earnings = reported.flatMap(({ gameRef }, place) => {
    const award = lists[place]?.data?.find((award) => award.wallet === wallet);
    return award ? [{ gameRef, ...award }] : [];
  });
  return earnings.sort((a, b) => a.total - b.total || a.block - b.block);
}

function Record({ wallet, profile }: { wallet: Address; profile: Ranking }) {
  const [count, setCount] = useState(PAGE);
  const { entries } = useGamesOf(wallet);
  const earnings = useEarnings(wallet, entries.slice(0, count));
  const battles = contractOf('gangwars');
  return (
    <div className="columns two">
      <div className="stack">
        <section className="panel stack" aria-label="Ranked games">
          <h2>Ranked games</h2>
          {profile.games.length > 0 ? (
            <Tallies profile={profile} />
          ) : (
            <p className="empty">None yet. Each one gives points, won or lost.</p>
          )}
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
        </section>
        {battles && <Crates wallet={wallet} gameContract={battles} />}
      </div>
      <div className="stack">
        <List title="Games" empty="No game has been played yet.">
          {entries.slice(0, count).map((entry) => {
            const { end } = entry.table;
            const earned = earnings.find(({ gameRef }) => gameRef === entry.gameRef);
            return (
              <Row key={pathOf(entry.gameRef)} entry={entry} detail={earned?.words ?? end?.reason}>
                <span className="tag">{end ? dateOf(end.at) : 'Under way'}</span>
              </Row>
            );
          })}
        </List>
        {entries.length > count && (
          <button type="button" onClick={() => setCount(count + PAGE)}>
            Show older games
          </button>
        )}
      </div>
    </div>
  );
}

function Found({ wallet }: { wallet: Address }) {
  useTitle(nameOf(wallet));
  return (
    <Loaded query={useQuery(profileQuery(wallet))}>
      {(profile) => (
        <>
          <Rank wallet={wallet} profile={profile} />
          <Record wallet={wallet} profile={profile} />
        </>
      )}
    </Loaded>
  );
}

export default function Profile({ params }: { params: { address: string } }) {
  try {
    return <Found wallet={parseAddress(params.address)} />;
  } catch (error) {
    return <Lost why={reasonOf(error)} />;
  }
}
