import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';

export function Loading() {
  return (
    <p className="loading" role="status">
      Reading the chain…
    </p>
  );
}

/** Shows what was read, once it has been. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children(data: T): ReactNode }) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <p className="note wrong">{query.error.message}</p> : <Loading />;
}
