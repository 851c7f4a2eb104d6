// Who someone is.

import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import type { Address, Kind } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { levelOf } from '../bots/roster';
import { profileQuery } from '../chain/queries';
import { capital } from './words';

export const short = (address: Address): string => `${address.slice(0, 5)}…${address.slice(-4)}`;

export function nameOf(address: Address): string {
  const level = levelOf(address);
  return level ? `${capital(level)} bot` : short(address);
}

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

export function Name({ address }: { address: Address }) {
  const isMe = address === useAddress();
  return (
    <span className="name">
      <Identicon address={address} />
      {isMe ? 'You' : nameOf(address)}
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
