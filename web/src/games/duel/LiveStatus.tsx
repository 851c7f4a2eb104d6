import { useHasPassed } from '../../chain/time';
import { useNames } from '../../people/names';
import { Button } from '../../ui/controls';
import { Countdown, classes } from '../../ui/words';
import type { DuelCtrl } from './ctrl';

/** What is left of a wait, while it lasts. */
export function Wait({ until }: { until?: number }) {
  return useHasPassed(until ?? 0) || until === undefined ? null : <Countdown to={until} />;
}

/** What a live game waits for, while that is not an ordinary move on the chain. */
export function LiveStatus({ ctrl }: { ctrl: DuelCtrl }) {
  const { session, state, game, duel, side, isMyTurn: isMyMove } = ctrl;
  const isSeated = side !== undefined;
  const { deadline } = game.table;
  const isLate = useHasPassed(deadline);
  const mover = useNames()(game.table.seats[duel.mover]?.wallet ?? '');
  const turn = isLate
    ? `${isMyMove ? 'Your' : `${mover}'s`} time is up`
    : isMyMove
      ? 'Your turn'
      : `Waiting for ${mover}`;
  const words = state?.words && (isMyMove ? `Your turn. ${state.words}` : state.words);
  // No clock runs before both have moved.
  const firstMove = duel.isTimed || deadline > Number.MAX_SAFE_INTEGER ? undefined : deadline;
  return (
    <>
      <section className={classes('awaited', { mine: isMyMove })} aria-label="What is awaited">
        <p role="status">{state ? (words ?? turn) : 'Reaching the site…'}</p>
        {state && <Wait until={state.until ?? firstMove} />}
        {isSeated && state?.isDue && !state.doubt && (
          <Button className={state.hasKey ? 'small overdue' : 'primary'} onPress={() => session?.send()}>
            Send it now
          </Button>
        )}
        {isSeated && state?.isOver && state.isOffChain && !state.isClosed && !game.live?.referee && (
          <Button className="small overdue" onPress={() => session?.act('close')}>
            Settle it now
          </Button>
        )}
      </section>
      {state?.doubt && (
        <div className="tip">
          <p>{state.doubt}</p>
          <Button className="small" onPress={() => session?.act('insist')}>
            Go on from here
          </Button>
        </div>
      )}
      {isSeated && state?.isOffChain && !state.hasKey && !state.doubt && (
        <p className="note">
          {game.live?.referee
            ? "This game was begun elsewhere. To play it here, restore that place's backup on the Wallet page."
            : 'This game was begun elsewhere, and only that place is sure to know all of it. A move from here takes it to the chain.'}
        </p>
      )}
    </>
  );
}
