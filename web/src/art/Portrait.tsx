// A fighter's face, which is the same wherever its character is shown.

import type { Hero } from '../../generated/core';

const SKINS = ['#ffd9b8', '#e8a877', '#b9764a', '#8a5636', '#f5c4a0'];
const CLOTHS = ['#ff5c93', '#19b8a6', '#ffc93c', '#4d6bff', '#fffaf0', '#9b6bff', '#ff8a3c'];

const HEADGEAR = [
  'M14 36h72v6H14zM30 36l4-22c10 5 22 5 32 0l4 22z',
  'M27 40c0-30 46-30 46 0h14v5H27z',
  'M41 32 38 9l8 7 4-12 4 12 8-7-3 23z',
  'M27 33h46l13-8-2 11 6 7-17-1H27z',
  'M27 42c-2-34 48-34 46 0z',
  'M26 52c-14-8-6-22 0-24-2-14 16-20 24-13 8-7 26-1 24 13 6 2 14 16 0 24l-6-16H32z',
];

const EYES = [
  <path key="plain" d="M41 51v3M59 51v3M35 46l10 2M65 46l-10 2" />,
  <path key="shades" d="M31 48h38l-3 10H54l-4-7-4 7H34z" fill="#1d1a3a" />,
  <path key="patch" d="M41 51v3M28 42l26 7h12v7a6 6 0 0 1-12 0v-7" fill="#1d1a3a" />,
];

const MOUTHS = ['M42 68h16', 'M40 65c6 7 16 6 21-2', 'M41 70c4-6 14-6 18 0', 'M36 68c6-8 11-6 14-3 3-3 8-5 14 3'];

const WEAPONS = {
  melee: 'M82 98V82h-5v-4h5V62l5-8 3 8v16h5v4h-6v16z',
  ranged: 'M68 76h29v8H83l-3 14h-9l2-14h-5z',
  support: 'M79 72h9v8h8v9h-8v8h-9v-8h-8v-9h8z',
};

type Looks = Pick<Hero, 'id' | 'weapon'>;

/** In a square of 100. */
export function PortraitShape({ id, weapon }: Looks) {
  const any = <T,>(list: T[], stride = 1) => list[(id * stride + Math.floor(id / list.length)) % list.length];
  return (
    <g stroke="#1d1a3a" strokeWidth="3" strokeLinejoin="round" strokeLinecap="round" fill="none">
      <path d="M12 102c0-18 16-26 38-26s38 8 38 26z" fill={any(CLOTHS)} />
      <path d="M40 77l10 15 10-15" fill="#fffaf0" />
      <rect x="28" y="26" width="44" height="54" rx="20" fill={any(SKINS, 2)} />
      {any(EYES)}
      <path d={any(MOUTHS, 3)} />
      <path d={any(HEADGEAR)} fill={any(CLOTHS, 3)} />
      <path d={WEAPONS[weapon]} fill={weapon === 'support' ? '#ff5c93' : '#d9dbe8'} />
    </g>
  );
}

export function Portrait({ hero }: { hero: Looks }) {
  return (
    <svg className="portrait" viewBox="0 0 100 100" aria-hidden="true">
      <PortraitShape {...hero} />
    </svg>
  );
}
