// Those who wait for anyone, as rows among the open tables.

import type { ReactNode } from 'react';
import type { Address, Kind } from '../../generated/core';
import { Emblem } from '../art/Cover';
import { GAMES } from '../games/catalog';
import { useStore } from '../lib/store';
import { listed, useNames } from '../people/names';
import { matchmaker } from './line';
import { meetingPath, termsWords, wishOf } from './wishes';

export function useSeekRows(wallet?: Address, kind?: Kind): ReactNode[] {
  const nameOf = useNames();
  return (useStore(matchmaker)?.seeks ?? []).flatMap(({ wish, from }) => {
    const { proposal } = wishOf(wish);
    if (proposal.kind !== (kind ?? proposal.kind) || from.some((player) => player === wallet)) return [];
    return (
      <li key={wish}>
        <a href={`#${meetingPath(wish)}`} className="entry">
          <Emblem kind={proposal.kind} />
          <span>
            <b>{GAMES[proposal.kind].name}</b>
            <small>
              {listed(from.map(nameOf))} · {termsWords(proposal)}
            </small>
          </span>
          <span className="tag gold">Here now</span>
        </a>
      </li>
    );
  });
}
