// Who someone is.

import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import type { Address, Kind } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { levelOf } from '../bots/roster';
import { profileQuery } from '../chain/queries';
import { useNames, usePerson } from '../people/names';
import { capital } from './words';

/** A blot of ink that is the same wherever an address is shown. */
export function Identicon({ address }: { address: Address }) {
  const digit = (place: number) => address.charCodeAt(place + 3) * 7 + address.charCodeAt(place + 20);
  const drops = [0, 3, 6, 9].map((at) => ({
    at,
    x: 3 + (digit(at) % 9),
    y: 6 + (digit(at + 1) % 21),
    r: 2 + (digit(at + 2) % 5),
  }));
  const hue = (digit(14) * 37) % 360;
  return (
    <svg className="identicon" viewBox="0 0 32 32" aria-hidden="true">
      <rect width="32" height="32" fill={`hsl(${hue} 90% 76%)`} />
      {drops.map(({ at, x, y, r }) => (
        <g key={at} fill={at % 2 ? '#1d1a3a' : `hsl(${hue + 150} 85% 45%)`}>
          <circle cx={19 - x} cy={y} r={r} />
          <circle cx={13 + x} cy={y} r={r} />
        </g>
      ))}
    </svg>
  );
}

/** The player's own is “You”, unless it `isFull`. */
export function Name({ address, isFull }: { address: Address; isFull?: boolean }) {
  const isMe = address === useAddress() && !isFull;
  const [person, nameOf, level] = [usePerson(address), useNames(), levelOf(address)];
  return (
    <span className="name">
      <Identicon address={address} />
      <span>{isMe ? 'You' : (person?.name ?? nameOf(address))}</span>
      {person?.bot && <small className="tag">{level ? `${capital(level)} bot` : 'Bot'}</small>}
    </span>
  );
}

/** A name that leads to its profile, with its rank and its rating in a game. */
export function Player({ address, kind, isPlain }: { address: Address; kind?: Kind; isPlain?: boolean }) {
  const isBot = levelOf(address) !== undefined;
  const { data: profile } = useQuery({ ...profileQuery(address), enabled: !isBot && !isPlain });
  const rating = profile?.games.find((tally) => tally.kind === kind)?.rating;
  return (
    <Link href={`/player/${address}`} className="player">
      <Name address={address} />
      {profile && !isPlain && <small className="tag">{[profile.rung.rank, rating].filter(Boolean).join(' · ')}</small>}
    </Link>
  );
}
