import { useQuery } from '@tanstack/react-query';
import { type Game, readVerdict } from '../../generated/core';
import { pastQuery } from '../chain/queries';
import { inquire } from '../ui/dialogs';
import { Loaded } from '../ui/Loaded';

const FINDINGS = {
  checked: { title: 'It checks out.', tone: 'right' },
  unchecked: { title: 'There is nothing to check.', tone: '' },
  failed: { title: 'It does not check out.', tone: 'wrong' },
};

function Check({ game }: { game: Game }) {
  return (
    <Loaded query={useQuery(pastQuery('verdict', game, readVerdict))}>
      {({ finding, words, draws }) => (
        <>
          <p className={`note ${FINDINGS[finding].tone}`} role="status">
            <b>{FINDINGS[finding].title}</b> {words}
          </p>
          {finding !== 'unchecked' && (
            <p>
              Each party locked in a secret before the game. This browser has just read the game's past, and worked out
              again what those secrets give.
            </p>
          )}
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
