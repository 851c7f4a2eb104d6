// The board of chess and checkers, for a mouse, a finger or a keyboard.

import { type KeyboardEvent, type PointerEvent, useLayoutEffect, useRef, useState } from 'react';
import type { Kind, Position, Side } from '../../../generated/core';
import { Piece, type Role } from '../../art/Piece';
import { drag, isStray, prefersStillness } from '../../ui/drag';
import { classes } from '../../ui/words';
import type { BoardCtrl } from './useBoard';

const SQUARES = Array.from({ length: 64 }, (_, place) => place ^ 56);
const CHESSMEN: Record<string, Role> = { p: 'pawn', n: 'knight', b: 'bishop', r: 'rook', q: 'queen', k: 'king' };
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };
const SLIDE_MS = 160;

export function roleOf(kind: Kind, letter = ''): Role {
  const small = letter.toLowerCase();
  return kind === 'chess' ? (CHESSMEN[small] ?? 'pawn') : letter === small ? 'man' : 'crowned man';
}

const pieceAt = (board: Element | null, square: number) =>
  board?.querySelector<SVGElement>(`[data-place="${square}"] .piece`);

/** Slides each piece that has arrived on a square from the one that it has left. */
function slide(board: Element | null, before: Position, after: Position, direction: number): void {
  const changed = SQUARES.filter((square) => before.letters[square] !== after.letters[square]);
  for (const to of changed.filter((square) => after.owners[square])) {
    const left = changed.filter((square) => before.owners[square] === after.owners[to]);
    const from = left.find((square) => before.letters[square] === after.letters[to]) ?? left[0];
    if (from === undefined) continue;
    const [x, y] = [(from % 8) - (to % 8), (to >> 3) - (from >> 3)].map((steps) => 100 * direction * steps);
    pieceAt(board, to)?.animate({ translate: [`${x}% ${y}%`, '0 0'], zIndex: [2, 2] }, SLIDE_MS);
  }
}

function Promotion({ ctrl, side }: { ctrl: BoardCtrl; side: Side }) {
  return (
    <fieldset className="promotion">
      <legend>Promote to</legend>
      {[...'qrbn'].map((letter) => (
        <button
          key={letter}
          ref={letter === 'q' ? (button) => button?.focus({ preventScroll: true }) : undefined}
          type="button"
          aria-label={CHESSMEN[letter]}
          onClick={() => ctrl.promote(letter)}
        >
          <Piece shape={roleOf('chess', letter)} side={side} />
        </button>
      ))}
      <button type="button" className="plain" aria-label="Cancel" onClick={ctrl.cancel}>
        ×
      </button>
    </fieldset>
  );
}

function Arrow({ places }: { places: number[] }) {
  const points = places.map((place) => `${(place % 8) + 0.5},${(place >> 3) + 0.5}`);
  return (
    <svg className="arrow" viewBox="0 0 8 8" aria-hidden="true">
      <marker id="arrowhead" viewBox="0 0 4 4" refX="2.6" refY="2" markerWidth="3" markerHeight="3" orient="auto">
        <path d="M0 0 4 2 0 4z" />
      </marker>
      <polyline points={points.join(' ')} markerEnd="url(#arrowhead)" />
    </svg>
  );
}

interface Props {
  ctrl: BoardCtrl;
  /** The side that is nearest to the viewer. */
  bottom: Side;
  isPending?: boolean;
  arrow?: number[];
}

export function Board({ ctrl, bottom, isPending, arrow }: Props) {
  const { kind, position, side } = ctrl;
  const board = useRef<HTMLFieldSetElement>(null);
  const drawn = useRef(position);
  const wasDropped = useRef(false);
  const latest = useRef(ctrl);
  const order = bottom === 'white' ? SQUARES : SQUARES.toReversed();
  const [cursor, setCursor] = useState(52);

  useLayoutEffect(() => {
    const hasMoved = drawn.current !== position && !wasDropped.current && !prefersStillness();
    if (hasMoved) slide(board.current, drawn.current, position, bottom === 'white' ? 1 : -1);
    drawn.current = position;
    wasDropped.current = false;
    latest.current = ctrl;
  });

  function press(event: PointerEvent, square: number) {
    if (isStray(event)) return;
    if (event.button !== 0) return ctrl.cancel();
    const piece = ctrl.mayLift(square) && position.owners[square] === side && pieceAt(board.current, square);
    if (!piece) return ctrl.tap(square);
    const wasChosen = ctrl.inHand === square;
    if (!wasChosen) ctrl.tap(square);
    // The game may go on while a piece is in the air.
    drag(event, [piece], {
      onTap: () => wasChosen && latest.current.tap(square),
      onDrop(place) {
        if (place === undefined || place === square) return;
        wasDropped.current = true;
        latest.current.drop(square, place);
      },
      onCancel: () => latest.current.cancel(),
    });
  }

  function steer(event: KeyboardEvent, place: number): void {
    if (event.key === 'Escape') ctrl.cancel();
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const isOver = Math.abs(step) === 1 && (place + step) >> 3 !== place >> 3;
    if (!isOver) board.current?.querySelector<HTMLElement>(`[data-place="${order[place + step]}"]`)?.focus();
  }

  return (
    <div className="stage">
      <fieldset
        ref={board}
        className={classes('board', { pending: isPending, live: ctrl.mayTouch, past: ctrl.isPast && ctrl.mayTouch })}
        aria-label="Board"
      >
        {order.map((square, place) => {
          const [owner, name = ''] = [position.owners[square], position.names[square]];
          const role = roleOf(kind, position.letters[square]);
          const marks = {
            dark: (square + (square >> 3)) % 2 === 0,
            own: owner !== undefined && owner === side,
            last: ctrl.last.includes(square),
            chosen: ctrl.path.includes(square),
            target: ctrl.targets.includes(square),
            premove: ctrl.premove.includes(square),
            check: position.check === square,
            forced: ctrl.isMyMove && position.forced.includes(square),
          };
          const told = [
            name || 'light square',
            owner && `${owner} ${role}`,
            marks.target && 'can be reached',
            marks.check && 'in check',
            marks.forced && 'can capture',
          ];
          // Chess has its ranks and files along two edges, and checkers a number on each square.
          const [file, number] = kind === 'chess' ? [place >= 56 && name[0], place % 8 === 0 && name[1]] : ['', name];
          return (
            <button
              key={square}
              type="button"
              className={classes('square', marks)}
              data-place={square}
              data-number={number || undefined}
              aria-label={told.filter(Boolean).join(', ')}
              aria-pressed={marks.chosen}
              tabIndex={place === cursor ? 0 : -1}
              onFocus={() => setCursor(place)}
              onPointerDown={(event) => press(event, square)}
              // With no focus on the board, the arrow keys step through the moves.
              onMouseDown={(event) => event.preventDefault()}
              onContextMenu={(event) => event.preventDefault()}
              onClick={({ detail }) => detail === 0 && ctrl.tap(square)}
              onKeyDown={(event) => steer(event, place)}
            >
              {owner && <Piece shape={role} side={owner} />}
              {file && <i data-file={file} />}
            </button>
          );
        })}
      </fieldset>
      {arrow && <Arrow places={arrow.map((square) => order.indexOf(square))} />}
      {ctrl.isPromoting && side && <Promotion ctrl={ctrl} side={side} />}
    </div>
  );
}

/** A position that is only to be looked at. */
export function Diagram({ kind, position, marked = [] }: { kind: Kind; position: Position; marked?: number[] }) {
  return (
    <div className="board" aria-hidden="true">
      {SQUARES.map((square) => {
        const owner = position.owners[square];
        const marks = {
          dark: (square + (square >> 3)) % 2 === 0,
          target: marked.includes(square),
          check: position.check === square,
        };
        return (
          <span key={square} className={classes('square', marks)}>
            {owner && <Piece shape={roleOf(kind, position.letters[square])} side={owner} />}
          </span>
        );
      })}
    </div>
  );
}
