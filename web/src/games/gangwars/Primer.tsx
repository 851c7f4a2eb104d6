import { rosterHeroes } from '../../../generated/core';
import { Sheet } from './Sheet';

const CAPTIONS = {
  melee: 'Some rounds are for melee fighters alone.',
  ranged: 'Others are for guns, whose ammunition can run out.',
  support: 'With a supporter alive, a gang heals twice as much.',
};

export function Primer() {
  const heroes = rosterHeroes();
  return Object.entries(CAPTIONS).map(([weapon, caption]) => {
    const hero = heroes.find((hero) => hero.weapon === weapon);
    return (
      <figure key={weapon}>
        {hero && <Sheet hero={hero} />}
        <figcaption>{caption}</figcaption>
      </figure>
    );
  });
}
