// What one press of a mouse or a finger comes to. It touches no page.

/** How far a pointer may stray in a tap, in pixels. */
const SLACK = 6;

export type Pointing = Pick<PointerEvent, 'type' | 'pointerId' | 'clientX' | 'clientY' | 'buttons'>;

/** How far things are carried, how the gesture ends, or nothing if the event is not about it. */
export type Step = [x: number, y: number] | 'tap' | 'drop' | 'cancel' | undefined;

/** Gives the function that takes each later event. */
export function gesture(press: Pointing): (event: Pointing) => Step {
  let hasLeft = false;
  return ({ type, pointerId, clientX, clientY, buttons }) => {
    if (pointerId !== press.pointerId) return undefined;
    // A second button of the mouse comes as a move, and so does the first's release outside the window.
    if (type === 'pointercancel' || (type === 'pointermove' && buttons !== press.buttons)) return 'cancel';
    const [x, y] = [clientX - press.clientX, clientY - press.clientY];
    hasLeft ||= Math.hypot(x, y) > SLACK;
    if (type === 'pointerup') return hasLeft ? 'drop' : 'tap';
    return hasLeft ? [x, y] : undefined;
  };
}
