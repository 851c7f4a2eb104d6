import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { type Address, readLeaderboard, readProfile } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { levelOf } from '../bots/roster';
import { head } from '../chain/head';
import { hasIndex } from '../chain/site';
import { askIndex } from '../chain/siteIndex';
import { suite } from '../chain/suite';
import { useTitle } from '../shell/alerts';
import { Choices } from '../ui/controls';
import { Loaded } from '../ui/Loaded';
import { Player } from '../ui/Player';

const BOARDS = {
  points: ['All time', 'Ranked games of all five kinds add up to one rank.'],
  week: ['This week', 'The points earned since Monday began, in UTC.'],
  chess: ['Chess', 'The ratings in chess, which begin at 1,200.'],
  checkers: ['Checkers', 'The ratings in checkers, which begin at 1,200.'],
} as const;

type Name = keyof typeof BOARDS;

interface Placing {
  place?: number;
  wallet: Address;
  score: number;
  rank?: string;
}

/** A board's leaders, and then the player's own row if that is further down. */
async function readBoard(board: Name, player?: Address): Promise<Placing[]> {
  const query = { board, player, at: head.get().number };
  const [indexed, standings, profile] = await Promise.all([
    askIndex<{ leaders: Placing[]; own: Placing | null }>('leaderboard', query),
    board === 'points' ? readLeaderboard(suite.registry) : undefined,
    board === 'points' && player !== undefined && readProfile(suite.registry, player),
  ]);
  // The registry knows all points, and also counts those of the house's fighters.
  const people = standings?.filter(({ wallet }) => !levelOf(wallet));
  const leaders = people
    ? people.map(({ points, ...rest }, place) => ({ ...rest, place: place + 1, score: points }))
    : indexed?.leaders;
  if (!leaders) throw new Error('The site cannot tell this just now. Try again in a moment.');
  const { points = 0, rung } = profile || {};
  const own =
    player && points > 0 ? { ...indexed?.own, wallet: player, score: points, rank: rung?.rank } : indexed?.own;
  return own && leaders.every(({ wallet }) => wallet !== player) ? [...leaders, own] : leaders;
}

export default function Leaderboard() {
  const me = useAddress();
  const [board, setBoard] = useState<Name>('points');
  const options = Object.entries(BOARDS).map(([name, [words]]) => [name as Name, words] as const);
  const scores = { points: ['Rank', 'Points'], week: ['Points'], chess: ['Rating'], checkers: ['Rating'] }[board];
  useTitle('Leaderboard');
  return (
    <div className="panel stack narrow">
      <h1>Leaderboard</h1>
      {hasIndex && <Choices label="Which" options={options} value={board} onChange={setBoard} />}
      <p>{BOARDS[board][1]}</p>
      <Loaded query={useQuery({ queryKey: ['leaderboard', board, me], queryFn: () => readBoard(board, me) })}>
        {(placings) =>
          placings.length === 0 ? (
            <p className="empty">Nobody is on it yet. One ranked game puts you there.</p>
          ) : (
            <table className="podium">
              <thead>
                <tr>
                  {['No.', 'Player', ...scores].map((name) => (
                    <th key={name}>{name}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {placings.map(({ place, wallet, rank, score }) => (
                  <tr key={wallet} aria-current={wallet === me}>
                    <td>
                      <b>{place ?? '…'}</b>
                    </td>
                    <th scope="row">
                      <Player address={wallet} isPlain />
                    </th>
                    {rank && (
                      <td>
                        <span className="tag">{rank}</span>
                      </td>
                    )}
                    <td className="digits">{score.toLocaleString('en')}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          )
        }
      </Loaded>
    </div>
  );
}
