// The other duels that the manager lists, each with the games that the wallet has under way there.

import { useQueries } from '@tanstack/react-query';
import { Link } from 'wouter';
import { useAddress } from '../../account/wallet';
import { Emblem } from '../../art/Cover';
import { hallOf, pathOf, suite } from '../../chain/suite';
import { List } from '../../table/Listing';
import { FreshRow } from '../../table/Rows';
import { capital } from '../../ui/words';
import { duelQuery, ownGamesQuery } from './queries';

export default function More() {
  const wallet = useAddress();
  const answers = useQueries({ queries: suite.others.map(duelQuery) });
  const duels = suite.others.filter((_, place) => answers[place]?.data);
  const own = useQueries({ queries: duels.map((other) => ownGamesQuery(other, wallet)) });
  const running = own.flatMap(({ data = [] }) => data.filter(({ table }) => !table.end));
  const halls = duels
    .filter(({ listing }) => listing === 'active')
    .map(({ name, contract }) => (
      <li key={contract}>
        <Link href={hallOf({ kind: 'other', contract })} className="entry">
          <Emblem kind="other" />
          <span>
            <b>{capital(name)}</b>
            <small>For two, with typed moves</small>
          </span>
        </Link>
      </li>
    ));
  const rows = [...halls, ...running.map((game) => <FreshRow key={pathOf(game.gameRef)} listed={game} />)];
  return (
    rows.length > 0 && (
      <List title="More games" empty="">
        {rows}
      </List>
    )
  );
}
