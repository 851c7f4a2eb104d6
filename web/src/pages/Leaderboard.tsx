import { useQuery } from '@tanstack/react-query';
import { useAddress } from '../account/wallet';
import { leaderboardQuery } from '../chain/queries';
import { useTitle } from '../shell/alerts';
import { Loaded } from '../ui/Loaded';
import { Player } from '../ui/Player';

export default function Leaderboard() {
  const me = useAddress();
  useTitle('Leaderboard');
  return (
    <div className="panel stack narrow">
      <h1>Leaderboard</h1>
      <p>Ranked games of all five kinds add up to one rank.</p>
      <Loaded query={useQuery(leaderboardQuery)}>
        {(standings) =>
          standings.length === 0 ? (
            <p className="empty">Nobody has any points yet. One ranked game puts you at the top.</p>
          ) : (
            <table className="podium">
              <thead>
                <tr>
                  {['No.', 'Player', 'Rank', 'Points'].map((name) => (
                    <th key={name}>{name}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {standings.map(({ wallet, rank, points }, place) => (
                  <tr key={wallet} aria-current={wallet === me}>
                    <td>
                      <b>{place + 1}</b>
                    </td>
                    <th scope="row">
                      <Player address={wallet} isPlain />
                    </th>
                    <td>
                      <span className="tag">{rank}</span>
                    </td>
                    <td className="digits">{points.toLocaleString('en')}</td>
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
