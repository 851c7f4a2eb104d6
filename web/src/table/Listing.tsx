// How a list of games looks. It needs no core, so the home page can be read before that has come.

import type { ReactNode } from 'react';
import type { GameRef } from '../../generated/core';
import { Emblem } from '../art/Cover';
import { gameName } from '../games/names';

export const TITLES = {
  mine: { title: 'Your games', empty: 'Nothing yet. Your games will wait for you here.' },
  open: { title: 'Open tables', empty: 'Nobody is waiting. Open a table, and it shows here for everyone.' },
  watch: { title: 'Watch', empty: 'The tables are quiet. Be the first to play.' },
};

/** How many games each shows at first. */
export const FIRST = { mine: 6, open: 12, watch: 6 };

export const RANKED_BATTLE = { status: 'open', game: 'gangwars', ranked: true } as const;

interface LineProps {
  gameRef: GameRef;
  path: string;
  detail: ReactNode;
  children: ReactNode;
}

export function Line({ gameRef, path, detail, children }: LineProps) {
  return (
    <li>
      <a href={`#${path}`} className="entry">
        <Emblem kind={gameRef.kind} />
        <span>
          <b>
            {gameName(gameRef)} {gameRef.id}
          </b>
          <small>{detail}</small>
        </span>
        {children}
      </a>
    </li>
  );
}

interface ListProps {
  title: string;
  /** What stands there instead of nothing. */
  empty: string;
  /** Shows more, if there may be more. */
  onMore?: false | (() => void);
  /** What stands under it. */
  after?: ReactNode;
  children: ReactNode[];
}

export function List({ title, empty, onMore, after, children }: ListProps) {
  return (
    <section className="panel stack" aria-label={title}>
      <h2>{title}</h2>
      {children.length > 0 ? <ul className="entries">{children}</ul> : !onMore && <p className="empty">{empty}</p>}
      {onMore && (
        <button type="button" className="small" onClick={onMore}>
          Show more
        </button>
      )}
      {after}
    </section>
  );
}
