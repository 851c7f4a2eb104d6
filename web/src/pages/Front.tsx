// The top of the home page. It needs no core.

import type { ComponentType, ReactNode } from 'react';
import type { Kind } from '../../generated/core';
import { Cover } from '../art/Cover';
import { hasReferee } from '../chain/site';
import { NAMES } from '../games/names';

/** A poster's button: its first, or the one for a quick game. */
export type Press = ComponentType<{ kind: Kind; isQuick: boolean; children: ReactNode }>;

function Poster({ kind, Press }: { kind: Kind; Press: Press }) {
  const { name, pitch, start, ...rest } = NAMES[kind];
  return (
    <section className={`poster ${kind}`} aria-label={name}>
      <a href={`#/${kind}`} className="face">
        <Cover kind={kind} />
        <h2>{name}</h2>
        <p>{pitch}</p>
      </a>
      <div className="row">
        <Press kind={kind} isQuick={false}>
          {start}
        </Press>
        {'quick' in rest && (
          <Press kind={kind} isQuick>
            {rest.quick}
          </Press>
        )}
        <a href={`#/${kind}`} className="button">
          {'quick' in rest ? 'Friends and stakes' : 'More ways to play'}
        </a>
      </div>
    </section>
  );
}

export function Front({ kinds, Press }: { kinds: Kind[]; Press: Press }) {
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
        {kinds.map((kind) => (
          <Poster key={kind} kind={kind} Press={Press} />
        ))}
      </div>
    </>
  );
}
