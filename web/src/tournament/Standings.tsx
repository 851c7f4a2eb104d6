// The standings, with each player's rounds as a crosstable.

import { Link } from 'wouter';
import { Cup } from '../art/Cup';
import { pathOf } from '../chain/suite';
import { useNames } from '../people/names';
import { Player } from '../ui/Player';
import { Amount, capital, classes } from '../ui/words';
import { gameOf, type Outing, placeWords, type Sheet } from './sheets';

const MARKS: Record<string, string> = { 1: 'Won', '½': 'Drawn', 0: 'Lost', '+': 'Won with no game', '−': 'Forfeited' };

function Cell({ sheet, outing: { opponent, isWhite, game, mark } }: { sheet: Sheet; outing: Outing }) {
  const nameOf = useNames();
  if (!opponent) return <span title="A bye">{mark === '+' ? 'bye' : mark}</span>;
  const line = sheet.standings.findIndex(({ wallet }) => wallet === opponent) + 1;
  const title = `${MARKS[mark ?? ''] ?? 'Playing'} as ${isWhite ? 'White' : 'Black'} against ${nameOf(opponent)}`;
  const gameRef = gameOf(sheet, game);
  const words = (
    <>
      <b>{mark ?? '·'}</b>
      <small className={isWhite ? 'as-white' : 'as-black'}>{line}</small>
    </>
  );
  return gameRef ? (
    <Link href={pathOf(gameRef)} title={title}>
      {words}
      <span className="unseen">{title}</span>
    </Link>
  ) : (
    <span title={title}>{words}</span>
  );
}

export function Standings({ sheet, wallet }: { sheet: Sheet; wallet?: string }) {
  const rounds = sheet.rounds.map((_, place) => place + 1);
  const [hasBegun, isPaid] = [rounds.length > 0, sheet.stage === 'ended' && !sheet.calledOff && sheet.pot > 0n];
  const title = hasBegun ? 'Standings' : 'Players';
  if (sheet.standings.length === 0) return <p className="empty">Nobody has entered.</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone it scrolls
    <section className="panel crosstable" aria-label={title} tabIndex={0}>
      <h2>{title}</h2>
      <table>
        <thead>
          <tr>
            <th>#</th>
            <th>Player</th>
            <th>{hasBegun ? 'Points' : 'Rating'}</th>
            {isPaid && <th>Prize</th>}
            {rounds.map((round) => (
              <th key={round}>R{round}</th>
            ))}
            {hasBegun && <th>Buchholz</th>}
            {hasBegun && <th title="Sonneborn-Berger">SB</th>}
          </tr>
        </thead>
        <tbody>
          {sheet.standings.map((it, place) => (
            <tr key={it.wallet} className={classes('', { own: it.wallet === wallet })}>
              <td>{place + 1}</td>
              <th scope="row">
                <Player address={it.wallet} isPlain /> {it.isWithdrawn && <small>withdrawn</small>}
              </th>
              <td>
                <b>{hasBegun ? it.points : it.rating}</b>
              </td>
              {isPaid && <td>{it.prize > 0n && <Amount of={it.prize} />}</td>}
              {rounds.map((round) => {
                const outing = it.outings[round - 1];
                return <td key={round}>{outing && <Cell sheet={sheet} outing={outing} />}</td>;
              })}
              {hasBegun && <td>{it.buchholz}</td>}
              {hasBegun && <td>{it.sonnebornBerger}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {hasBegun && (
        <small>
          Beside each result is the opponent's line, on the colour that the player had. + and − are forfeits. Those who
          are level on points share their prizes, and the tie-breaks only order the table.
        </small>
      )}
    </section>
  );
}

export function Podium({ sheet }: { sheet: Sheet }) {
  return (
    <ol className="podium" aria-label="Podium">
      {sheet.standings.slice(0, 3).map(({ wallet, place, points, prize }) => (
        <li key={wallet} className={`place-${place}`}>
          <Cup place={place} />
          <Player address={wallet} isPlain />
          <div>
            <b>{capital(placeWords(sheet, place))}</b>
            <span>
              {points} {points === '1' || points === '½' ? 'point' : 'points'}
            </span>
            {prize > 0n && <Amount of={prize} />}
          </div>
        </li>
      ))}
    </ol>
  );
}
