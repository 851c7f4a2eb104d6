// Dragging pieces and cards, with a mouse or a finger.

import type { PointerEvent as Press } from 'react';

/** How far a pointer may stray in a tap, in pixels. */
const SLACK = 6;

/** The `data-place` of what is at a point. */
function placeAt({ clientX, clientY }: PointerEvent): number | undefined {
  const place = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-place]')?.dataset.place;
  return place === undefined ? undefined : Number(place);
}

interface Endings {
  onTap(): void;
  onDrop(place: number | undefined): void;
}

/** Has some elements follow a pointer until it is lifted. */
export function drag(press: Press, carried: Iterable<HTMLElement | SVGElement>, { onTap, onDrop }: Endings): void {
  const things = [...carried];
  const listening = new AbortController();
  let hasLeft = false;
  const follow = ({ clientX, clientY }: PointerEvent) => {
    const [x, y] = [clientX - press.clientX, clientY - press.clientY];
    hasLeft ||= Math.hypot(x, y) > SLACK;
    for (const thing of hasLeft ? things : []) {
      thing.classList.add('dragged');
      thing.style.translate = `${x}px ${y}px`;
    }
  };
  const finish = (lift: PointerEvent) => {
    listening.abort();
    const place = placeAt(lift);
    for (const thing of things) {
      thing.classList.remove('dragged');
      thing.style.translate = '';
    }
    if (lift.type === 'pointercancel') return;
    if (hasLeft) onDrop(place);
    else onTap();
  };
  addEventListener('pointermove', follow, listening);
  addEventListener('pointerup', finish, listening);
  addEventListener('pointercancel', finish, listening);
}

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;
