// What is going on between this browser, the wallet and the chain.

import { shelves } from '../account/notes';
import { prompting } from '../account/sign';
import { online } from '../chain/connection';
import { useStore } from '../lib/store';

export function Bars() {
  const isOnline = useStore(online);
  const prompt = useStore(prompting);
  const pending = Object.values(useStore(shelves.pending)).find(({ what }) => what);
  return (
    <div className="bars" role="status">
      {!isOnline && <p className="bar wrong">The connection to the chain is lost. Nothing else is. Reconnecting…</p>}
      {prompt && <p className="bar">{prompt}: sign this in your wallet.</p>}
      {pending && <p className="bar pending">{pending.what}: on its way to the chain…</p>}
    </div>
  );
}
