// The moves so far, to step through.

import { useEffect, useEffectEvent } from 'react';
import type { BoardCtrl } from './useBoard';

/** It waits for the frame, so that the page is laid out once. */
function reveal(button: HTMLElement | null): void {
  const list = button?.closest('ol');
  if (!button || !list) return;
  requestAnimationFrame(() =>
    list.scrollTo({ top: button.offsetTop - list.clientHeight / 2, left: button.offsetLeft - list.clientWidth / 2 }),
  );
}

interface Props {
  line: Pick<BoardCtrl, 'plies' | 'shown' | 'show'>;
  /** Why the moves cannot be listed. */
  lost?: string;
  /** What to write after each. */
  marks?: string[];
}

export function Moves({ line: { plies, shown, show }, lost, marks }: Props) {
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
  return (
    <section className="panel stack score" aria-label="Moves">
      {plies.length === 0 || lost ? (
        <p className="moves faint">{lost ?? 'No move yet.'}</p>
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
                {marks?.[index]}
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
      </div>
    </section>
  );
}
