// The hand's logic, with no browser. That of the board is tested in the core.

import { expect, test } from '@playwright/test';
import { shiftFor } from '../src/games/solitaire/hand';
import { gesture, type Pointing } from '../src/ui/gesture';

const at = (type: string, clientX: number, more: Partial<Pointing> = {}): Pointing => ({
  type: `pointer${type}`,
  pointerId: 1,
  clientX,
  clientY: 0,
  buttons: type === 'up' ? 0 : 1,
  ...more,
});

const steps = (...events: Pointing[]) => events.map(gesture(at('down', 0)));

test('a pointer that strays a little taps, and one that has left drops even where it began', () => {
  expect(steps(at('move', 5), at('up', 5))).toEqual([undefined, 'tap']);
  expect(steps(at('move', 40), at('move', 1), at('up', 1))).toEqual([[40, 0], [1, 0], 'drop']);
  expect(steps(at('up', 40))).toEqual(['drop']);
});

test('a second finger neither moves, drops nor cancels what the first holds', () => {
  const second = ['move', 'up', 'cancel'].map((type) => at(type, 50, { pointerId: 2 }));
  expect(steps(...second, at('up', 0))).toEqual([undefined, undefined, undefined, 'tap']);
});

test("a second button, a release that was missed and the browser's taking over all cancel", () => {
  for (const event of [at('move', 40, { buttons: 3 }), at('move', 40, { buttons: 0 }), at('cancel', 40)])
    expect(steps(at('move', 40), event)).toEqual([[40, 0], 'cancel']);
});

test('a drag moves just the cards that it carries, and taps move as many as fit', () => {
  const [run, home] = [
    { code: 'run', from: 2, to: 5, count: 3 },
    { code: 'home', from: 2, to: 9, count: 1 },
  ];
  const code = (to: number, count?: number) => shiftFor([run, home], 2, to, count)?.code;
  expect([code(5, 1), code(5, 2), code(5, 3), code(5)]).toEqual([undefined, undefined, 'run', 'run']);
  expect([code(7, 3), code(7, 1), code(9), code(4)]).toEqual([undefined, 'home', 'home', undefined]);
});
