import { useQuery } from '@tanstack/react-query';
import { type Game, readVerdict } from '../../generated/core';
import { pastQuery } from '../chain/queries';
import { inquire } from '../ui/dialogs';
import { Loaded } from '../ui/Loaded';

function Check({ game }: { game: Game }) {
  return (
    <Loaded query={useQuery(pastQuery('verdict', game, readVerdict))}>
      {({ isFair, words, draws }) => (
        <>
          <p className={isFair ? 'note right' : 'note wrong'} role="status">
            <b>{isFair ? 'It checks out.' : 'It does not check out.'}</b> {words}
          </p>
          <p>
            This browser has just read the game's past from the chain, and worked out its chance again. In a ranked game
            each party locks in a secret beforehand, so nobody can choose or foresee what comes. A casual game has no
            secrets, which is why it gives no prize and no points.
          </p>
          {draws.length > 0 && (
            <details>
              <summary>Show all {draws.length}</summary>
              <p>{draws.join(', ')}</p>
            </details>
          )}
        </>
      )}
    </Loaded>
  );
}

export function Fairness({ game }: { game: Game }) {
  return (
    <button type="button" className="small" onClick={() => inquire('Was this fair?', () => <Check game={game} />)}>
      Was this fair?
    </button>
  );
}
