// A game against a bot that thinks in this browser. Nothing of it reaches a chain.

import { useQuery } from '@tanstack/react-query';
import { lazy, useEffect, useMemo, useState } from 'react';
import { Link, Redirect, useLocation } from 'wouter';
import { type Kind, type Line, lineOf, plyOf, type Side, startOf } from '../../../generated/core';
import { shelf } from '../../account/storage';
import { LEVELS } from '../../bots/roster';
import { botMove, judgementQuery } from '../../bots/search';
import { useStore } from '../../lib/store';
import { Lost } from '../../pages/Lost';
import { useTitle } from '../../shell/alerts';
import { anySide } from '../../table/opening';
import { Choices } from '../../ui/controls';
import { complain } from '../../ui/toasts';
import { capital, classes } from '../../ui/words';
import { GAMES, KINDS } from '../catalog';
import { COLOURS } from './colours';
import { Moves } from './Moves';
import { Sides } from './Sides';
import { useBoard } from './useBoard';
import './duel.css';

const Analysis = lazy(async () => ({ default: (await import('./Analysis')).Analysis }));

interface Bout {
  level: string;
  side: Side;
  actions: string[];
  isGivenUp?: boolean;
}

/** The last game of each kind. */
const bouts = shelf<Bout>('practice');

/** A reply comes no sooner, so that it can be seen to be one. */
const PAUSE_MS = 300;

const STRENGTHS = ['Overlooks simple threats', 'Sees your reply', 'Looks a few moves ahead', 'Plays its best'];

const nameIn = ({ level, side }: Bout, of: Side) => (of === side ? 'You' : `${capital(level)} bot`);

function Choose({ kind, isUnderWay }: { kind: Kind; isUnderWay: boolean }) {
  const [colour, setColour] = useState<Side | 'any'>(() => lineOf(kind, startOf(kind), []).turn);
  const [, navigate] = useLocation();
  const begin = (level: string) => {
    bouts.put(kind, { level, side: colour === 'any' ? anySide() : colour, actions: [] });
    navigate(`/practice/${kind}/game`);
  };
  return (
    <div className="panel stack narrow">
      <h1>Practise {GAMES[kind].name.toLowerCase()}</h1>
      <p>The bot thinks in this browser. There is no clock, no fee and no rating, and you can take moves back.</p>
      {isUnderWay && (
        <Link href={`/practice/${kind}/game`} className="button primary">
          Go on with your game
        </Link>
      )}
      <Choices label="Your colour" options={COLOURS} value={colour} onChange={setColour} />
      <fieldset className="levels">
        <legend>Choose a level to begin</legend>
        {LEVELS.map((level, place) => (
          <button key={level} type="button" onClick={() => begin(level)}>
            {capital(level)} <small>{STRENGTHS[place]}</small>
          </button>
        ))}
      </fieldset>
    </div>
  );
}

function Play({ kind, bout, line }: { kind: Kind; bout: Bout; line: Line }) {
  const { level, side, actions, isGivenUp } = bout;
  const { start, plies, turn, finish } = line;
  const fen = plies.at(-1)?.fen ?? start;
  const isOver = Boolean(finish || isGivenUp);
  const isMyMove = !isOver && turn === side;
  const keep = (actions: string[]) => bouts.put(kind, { level, side, actions });
  const onMove = (action: string) => keep([...actions, action]);
  const ctrl = useBoard({ kind, fen, side, isMyMove, plies, start, mayTouch: !isOver, onMove });

  useEffect(() => {
    if (isOver || isMyMove) return;
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    Promise.all([botMove(kind, bout.level, line), pause]).then(([action]) => {
      // A takeback, a new game or another tab may have come first.
      const isSame = JSON.stringify(bouts.read()[kind]) === JSON.stringify(bout);
      if (isSame) bouts.put(kind, { ...bout, actions: [...bout.actions, action] });
    }, complain);
  }, [kind, bout, line, isOver, isMyMove]);

  const [askedAt, setAskedAt] = useState<string>();
  const wantsHint = isMyMove && askedAt === fen && !ctrl.isPast;
  const { data: judgement, error } = useQuery({ ...judgementQuery(kind, line), enabled: wantsHint });
  const hint = wantsHint && judgement?.best ? plyOf(kind, fen, judgement.best) : undefined;
  const kept = actions.length - (turn === side ? 2 : 1);
  const takeBack = () => {
    ctrl.cancel();
    keep(actions.slice(0, kept));
  };
  const headline = finish?.winner ? (finish.winner === side ? 'You won' : 'You lost') : finish ? 'A draw' : 'You lost';
  const words = hint ? `Try ${hint.written}` : (ctrl.objection ?? (isMyMove ? 'Your turn' : 'The bot is thinking…'));
  return (
    <div className={`game ${kind}`}>
      <header className="heading">
        <h1>
          <Link href={`/${kind}`}>{GAMES[kind].name}</Link>
        </h1>
        <span className="tag">Practice</span>
      </header>
      <div className="state stack">
        {isOver ? (
          <section className={classes('panel stack result', { won: finish?.winner === side })} aria-label="Result">
            <div role="status">
              <h2>{headline}</h2>
              <p>{capital(finish?.how ?? 'by resignation')}.</p>
            </div>
            <div className="row">
              <Link href={`/practice/${kind}`} className="button primary">
                Play again
              </Link>
              <Link href={`/practice/${kind}/analysis`} className="button">
                Analyse the game
              </Link>
            </div>
          </section>
        ) : (
          <section className={classes('awaited', { mine: isMyMove })} aria-label="What is awaited">
            <p role="status">{error?.message ?? words}</p>
          </section>
        )}
      </div>
      <div className="arena">
        <Sides
          ctrl={ctrl}
          bottom={side}
          who={(of) => <b className="name">{nameIn(bout, of)}</b>}
          arrow={hint?.squares}
        />
      </div>
      <div className="side stack">
        <Moves line={ctrl} />
        <div className="row">
          <button type="button" disabled={kept < 0} onClick={takeBack}>
            Take back
          </button>
          <button type="button" disabled={!isMyMove} onClick={() => setAskedAt(fen)}>
            Hint
          </button>
          <button type="button" disabled={isOver} onClick={() => bouts.put(kind, { ...bout, isGivenUp: true })}>
            Resign
          </button>
        </div>
        <div className="row">
          <Link href={`/rules/${kind}`} className="button small">
            Rules
          </Link>
          <Link href={`/practice/${kind}`} className="button small">
            Another level
          </Link>
        </div>
      </div>
    </div>
  );
}

function Kept({ kind, page }: { kind: Kind; page?: string }) {
  const bout = useStore(bouts)[kind];
  const line = useMemo(() => lineOf(kind, startOf(kind), bout?.actions ?? []), [kind, bout]);
  const isOver = Boolean(line.finish || bout?.isGivenUp);
  if (!page) return <Choose kind={kind} isUnderWay={line.plies.length > 0 && !isOver} />;
  if (!bout) return <Redirect to={`/practice/${kind}`} replace />;
  if (page !== 'analysis' || !isOver) return <Play kind={kind} bout={bout} line={line} />;
  const who = (side: Side) => <b className="name">{nameIn(bout, side)}</b>;
  return <Analysis kind={kind} line={line} bottom={bout.side} who={who} back={`/practice/${kind}/game`} />;
}

export default function Practice({ params }: { params: { kind: string; page?: string } }) {
  const kind = KINDS.find((kind) => kind === params.kind && GAMES[kind].isDuel);
  useTitle('Practice');
  return kind ? <Kept kind={kind} page={params.page} /> : <Lost />;
}
