// Looking back on a game that has ended, with the bots' own search.

import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Link } from 'wouter';
import { type Kind, type Line, lineOf, plyOf, type Side } from '../../../generated/core';
import { type Judgement, judgementQuery } from '../../bots/search';
import { queries } from '../../chain/queries';
import { useTitle } from '../../shell/alerts';
import { Copyable } from '../../ui/Copyable';
import { complain } from '../../ui/toasts';
import { capital } from '../../ui/words';
import { Graph } from './Graph';
import { Moves } from './Moves';
import { other, Sides } from './Sides';
import { useBoard } from './useBoard';
import './duel.css';

const GLYPHS = { inaccuracy: '?!', mistake: '?', blunder: '??' };

const upTo = (line: Line, count: number) => ({ start: line.start, plies: line.plies.slice(0, count) });

/** Judges one position after another, so that a question about any other need not wait for all. */
function useReview(kind: Kind, line: Line): Judgement[] {
  const [judgements, setJudgements] = useState<Judgement[]>([]);
  useEffect(() => {
    if (judgements.length > line.plies.length) return;
    const next = queries.fetchQuery(judgementQuery(kind, upTo(line, judgements.length)));
    next.then((judgement) => setJudgements((now) => (now === judgements ? [...now, judgement] : now)), complain);
  }, [kind, line, judgements]);
  return judgements;
}

interface Props {
  kind: Kind;
  line: Line;
  bottom: Side;
  who(side: Side): ReactNode;
  /** The path of the game. */
  back: string;
}

export function Analysis({ kind, line: game, bottom, who, back }: Props) {
  useTitle('Analysis');
  const played = useMemo(() => game.plies.map(({ action }) => action), [game]);
  /** The line that is looked at, and how far along it. */
  const [{ actions, shown }, setPlace] = useState({ actions: played, shown: played.length });
  const [isTurned, setTurned] = useState(false);
  const line = useMemo(() => lineOf(kind, game.start, actions), [kind, game, actions]);
  const here = useMemo(() => lineOf(kind, game.start, actions.slice(0, shown)), [kind, game, actions, shown]);
  const fen = here.plies.at(-1)?.fen ?? game.start;
  const onMove = (action: string) => {
    const tried = [...actions.slice(0, shown), action];
    const known = [played, actions].find((line) => tried.every((it, ply) => line[ply] === it));
    setPlace({ actions: known ?? tried, shown: tried.length });
  };
  const ctrl = useBoard({ kind, fen, side: here.turn, isMyMove: true, plies: here.plies, mayTouch: true, onMove });
  const go = (actions: string[], count: number) => {
    ctrl.cancel();
    setPlace({ actions, shown: Math.max(0, Math.min(count, actions.length)) });
  };
  const fork = actions === played ? undefined : actions.findIndex((action, ply) => played[ply] !== action);

  const review = useReview(kind, game);
  const { data: judgement } = useQuery(judgementQuery(kind, here));
  const best = judgement?.best ? plyOf(kind, fen, judgement.best) : undefined;
  const slips = game.plies.flatMap((ply, index) => {
    const [slip, better] = [review[index + 1]?.slip, review[index]?.best];
    const before = game.plies[index - 1]?.fen ?? game.start;
    return slip && better ? [{ ...ply, index, slip, better: plyOf(kind, before, better).written }] : [];
  });
  const marks = line.plies.map((_, index) => {
    const slip = index < (fork ?? played.length) && review[index + 1]?.slip;
    return slip ? GLYPHS[slip] : '';
  });
  const isDone = review.length > played.length;
  return (
    <div className={`game ${kind}`}>
      <header className="heading">
        <h1>Analysis</h1>
        <Link href={back} className="tag">
          Back to the game
        </Link>
      </header>
      <div className="state stack">
        <section className="awaited" aria-label="Evaluation">
          <p role="status">
            {judgement ? `${judgement.words}${best ? ` · Best is ${best.written}` : ''}` : 'Thinking…'}
          </p>
          {fork !== undefined && (
            <button type="button" className="small" onClick={() => go(played, fork)}>
              Leave this line
            </button>
          )}
        </section>
      </div>
      <div className="arena">
        <Sides ctrl={ctrl} bottom={isTurned ? other(bottom) : bottom} who={who} arrow={best?.squares} />
      </div>
      <div className="side stack">
        <Moves line={{ plies: line.plies, shown, show: (count) => go(actions, count) }} marks={marks} />
        <Graph judgements={review} plies={played.length} shown={fork ?? shown} onShow={(count) => go(played, count)} />
        <section className="panel stack" aria-label="Mistakes">
          <h2>Mistakes</h2>
          {!isDone && <progress aria-label="Positions looked at" value={review.length} max={played.length + 1} />}
          {isDone && slips.length === 0 && <p>The search found none.</p>}
          <ul className="slips">
            {slips.map(({ index, label, written, slip, better }) => (
              <li key={index}>
                <button type="button" className="plain" onClick={() => go(played, index)}>
                  <span className={`tag ${slip}`}>{capital(slip)}</span> {label} {written}{' '}
                  <small>{better} was better</small>
                </button>
              </li>
            ))}
          </ul>
          <small>
            Move any piece to try a line. Plus is good for White. The search is the Master bot's, and can be wrong.
          </small>
        </section>
        <Copyable label="This position, as FEN" text={fen} />
        <div className="row">
          <button type="button" className="small" onClick={() => setTurned(!isTurned)}>
            Turn the board
          </button>
        </div>
      </div>
    </div>
  );
}
