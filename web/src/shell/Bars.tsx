// What is going on between this browser, the wallet and the chain.

import { prompting } from '../account/extension';
import { shelves } from '../account/notes';
import { online } from '../chain/connection';
import { useStore } from '../lib/store';

export function Bars() {
  const isOnline = useStore(online);
  const prompt = useStore(prompting);
  const pending = Object.values(useStore(shelves.pending)).find(({ what }) => what);
  return (
    <div className="bars" role="status">
      {!isOnline && <p className="bar wrong">The connection to the chain is lost. Nothing else is. Reconnecting…</p>}
      {prompt && (
        <p className="bar asking">
          {prompt.what}: sign this in your wallet.
          <button type="button" className="small" onClick={prompt.cancel}>
            Call it off
          </button>
        </p>
      )}
      {pending && <p className="bar pending">{pending.what}: on its way to the chain…</p>}
    </div>
  );
}
