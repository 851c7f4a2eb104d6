// Dragging pieces and cards, with a mouse or a finger.

import { gesture, type Pointing } from './gesture';

/** The `data-place` of what is at a point. */
function placeAt({ clientX, clientY }: PointerEvent): number | undefined {
  const place = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-place]')?.dataset.place;
  return place === undefined ? undefined : Number(place);
}

interface Endings {
  onTap(): void;
  onDrop(place: number | undefined): void;
  onCancel(): void;
}

let holder: number | undefined;

/** Whether a press is a second finger's, while the first holds something. It must do nothing. */
export const isStray = (press: Pointing): boolean => holder !== undefined && holder !== press.pointerId;

/** Has some elements follow a pointer until it is lifted. */
export function drag(press: Pointing, carried: Iterable<HTMLElement | SVGElement>, endings: Endings): void {
  const [things, follow, listening] = [[...carried], gesture(press), new AbortController()];
  const release = () => {
    holder = undefined;
    listening.abort();
    for (const thing of things) {
      thing.classList.remove('dragged');
      thing.style.translate = '';
    }
  };
  const cancel = () => {
    release();
    endings.onCancel();
  };
  const take = (event: PointerEvent) => {
    const step = follow(event);
    if (step === 'cancel') return cancel();
    if (typeof step === 'string') {
      // What is carried lets the pointer through only until it is released.
      const place = placeAt(event);
      release();
      return step === 'drop' ? endings.onDrop(place) : endings.onTap();
    }
    for (const thing of step ? things : []) {
      thing.classList.add('dragged');
      thing.style.translate = `${step?.[0]}px ${step?.[1]}px`;
    }
  };
  holder = press.pointerId;
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) addEventListener(type, take, listening);
  addEventListener('blur', cancel, listening);
  addEventListener('keydown', ({ key }) => key === 'Escape' && cancel(), listening);
}

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;
