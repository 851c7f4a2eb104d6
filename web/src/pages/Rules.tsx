import { Link } from 'wouter';

import { GAMES, KINDS } from '../games/catalog';
import { SCREENS } from '../games/screens';
import { useTitle } from '../shell/alerts';
import { Lost } from './Lost';

export default function Rules({ params }: { params: { kind: string } }) {
  const kind = KINDS.find((kind) => kind === params.kind);
  useTitle('Rules');
  if (!kind) return <Lost />;
  const { name, rules, details } = GAMES[kind];
  const { Primer } = SCREENS[kind];
  return (
    <>
      <nav className="row" aria-label="Games">
        {KINDS.map((other) => (
          <Link
            key={other}
            href={`/rules/${other}`}
            className="button small"
            aria-current={other === kind ? 'page' : undefined}
          >
            {GAMES[other].name}
          </Link>
        ))}
      </nav>
      <div className={`panel stack ${kind}`}>
        <h1>How to play {name}</h1>
        <p className="prose">{rules}</p>
        <div className="primer">
          <Primer kind={kind} />
        </div>
        {details.map(([title, words]) => (
          <section key={title} className="prose">
            <h2>{title}</h2>
            <p>{words}</p>
          </section>
        ))}
        <div className="row">
          <Link href={`/${kind}`} className="button primary">
            Play {name}
          </Link>
        </div>
      </div>
    </>
  );
}
