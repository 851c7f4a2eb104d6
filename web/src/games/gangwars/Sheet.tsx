import type { Hero } from '../../../generated/core';
import { Portrait } from '../../art/Portrait';
import { capital, counted } from '../../ui/words';

/** What a character is good at. */
export function Sheet({ hero }: { hero: Hero }) {
  return (
    <div className="sheet-of">
      <div>
        <Portrait hero={hero} />
        <small>
          {capital(hero.weapon)}, {counted(hero.kits, 'kit')}
        </small>
      </div>
      <ul>
        {hero.talents.map(({ name, share, value }) => (
          <li key={name}>
            <span>{name}</span>
            <progress value={share} aria-label={name} />
            <span className="digits">{value}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
