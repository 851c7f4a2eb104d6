// The moves so far, to step through and to take away.

import { useEffect, useEffectEvent } from 'react';
import { type Game, readRecord } from '../../../generated/core';
import { download } from '../../lib/bytes';
import { readPeople } from '../../people/names';
import { Button } from '../../ui/controls';
import type { DuelCtrl } from './ctrl';

/** It waits for the frame, so that the page is laid out once. */
function reveal(button: HTMLElement | null): void {
  const list = button?.closest('ol');
  if (button && list) requestAnimationFrame(() => list.scrollTo({ top: button.offsetTop - list.clientHeight / 2 }));
}

export function Moves({ game, ctrl }: { game: Game; ctrl: DuelCtrl }) {
  const { plies, shown, show } = ctrl;
  const format = ctrl.kind === 'chess' ? 'pgn' : 'pdn';
  const steps = [
    { key: 'Home', words: 'First position', sign: '«', to: 0 },
    { key: 'ArrowLeft', words: 'Previous move', sign: '‹', to: shown - 1 },
    { key: 'ArrowRight', words: 'Next move', sign: '›', to: shown + 1 },
    { key: 'End', words: 'Present position', sign: '»', to: plies.length },
  ];
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const step = steps.find(({ key }) => key === event.key);
    const isTaken = event.defaultPrevented || event.altKey || (event.target as Element).closest('input, dialog');
    if (!step || isTaken) return;
    event.preventDefault();
    show(step.to);
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  const save = async () => {
    const people = await readPeople(game.table.seats.map((seat) => seat.wallet));
    download(`${ctrl.kind}-${game.gameRef.id}.${format}`, await readRecord(game, people, ctrl.live && ctrl.state?.log));
  };
  return (
    <section className="panel stack" aria-label="Moves">
      {plies.length === 0 || ctrl.lost ? (
        <p className="empty">{ctrl.lost ?? 'No move yet.'}</p>
      ) : (
        <ol className="moves">
          {plies.map(({ label, written }, index) => (
            // A move keeps its place, and has no label while it is on its way.
            <li key={index} data-label={index % 2 === 0 ? label : undefined}>
              <button
                ref={index + 1 === shown ? reveal : undefined}
                type="button"
                className="plain"
                aria-current={index + 1 === shown}
                onClick={() => show(index + 1)}
              >
                {written}
              </button>
            </li>
          ))}
        </ol>
      )}
      <p className="unseen" aria-live="polite">
        {plies[shown - 1]?.label} {plies[shown - 1]?.written}
      </p>
      <div className="row steps">
        {steps.map(({ key, words, sign, to }) => (
          <button key={key} type="button" className="small" aria-label={words} onClick={() => show(to)}>
            {sign}
          </button>
        ))}
        <Button className="small" onPress={save}>
          Save {format.toUpperCase()}
        </Button>
      </div>
    </section>
  );
}
