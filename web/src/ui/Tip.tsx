import type { ReactNode } from 'react';
import { shelf } from '../account/storage';
import { useStore } from '../lib/store';

const seen = shelf<true>('tip');

/** A hint for a newcomer, which stays away once it has been dismissed. */
export function Tip({ name, children }: { name: string; children: ReactNode }) {
  if (useStore(seen)[name]) return null;
  return (
    <div className="tip">
      <p>{children}</p>
      <button type="button" className="small" onClick={() => seen.put(name, true)}>
        Got it
      </button>
    </div>
  );
}
