import { Button } from '../../ui/controls';
import { nameOf } from '../../ui/Player';
import { classes } from '../../ui/words';
import type { DuelCtrl } from './ctrl';

/** What a live game waits for, while that is not an ordinary move on the chain. */
export function LiveStatus({ ctrl }: { ctrl: DuelCtrl }) {
  const { session, state, game, duel, side, isMyMove } = ctrl;
  const isSeated = side !== undefined;
  const turn = isMyMove ? 'Your turn' : `Waiting for ${nameOf(game.table.seats[duel.mover]?.wallet ?? '')}`;
  const words = isSeated || state?.isOver ? state?.words : undefined;
  return (
    <>
      <section className={classes('awaited', { mine: isMyMove })} aria-label="What is awaited">
        <p role="status">
          {state ? [isMyMove && words && 'Your turn.', words ?? turn].filter(Boolean).join(' ') : 'Reaching the relay…'}
        </p>
        {isSeated && state?.isDue && !ctrl.doubt && (
          <Button className={state?.hasKey ? 'small overdue' : 'primary'} onPress={() => session?.send()}>
            Send it now
          </Button>
        )}
        {isSeated && state?.isOver && state.isOffChain && !state.isClosed && (
          <Button className="small overdue" onPress={() => session?.act('close')}>
            Settle it now
          </Button>
        )}
      </section>
      {isSeated && ctrl.doubt && (
        <div className="tip">
          <p>{ctrl.doubt}</p>
          <Button className="small" onPress={ctrl.dismissDoubt}>
            Answer from here
          </Button>
        </div>
      )}
      {isSeated && state?.isOffChain && !state?.hasKey && (
        <p className="note">
          This game was begun elsewhere, and only that place is sure to know all of it. A move from here takes it to the
          chain.
        </p>
      )}
    </>
  );
}
