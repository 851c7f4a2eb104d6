import { Link } from 'wouter';
import { useTitle } from '../shell/alerts';

export function Lost({ why = 'There is no such page.' }: { why?: string; params?: unknown }) {
  useTitle('Nothing here');
  return (
    <div className="panel stack narrow">
      <h1>Nothing here</h1>
      <p className="empty">{why}</p>
      <Link href="/" className="button primary">
        To the games
      </Link>
    </div>
  );
}
