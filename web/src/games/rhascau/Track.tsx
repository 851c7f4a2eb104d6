// The ring, with each seat's base in its corner.

import type { CSSProperties, ReactNode } from 'react';
import type { Choice, Race, Vehicle, Wreck } from '../../../generated/core';
import { Blast, Car } from '../../art/Car';
import { classes } from '../../ui/words';

const TILES = Array.from({ length: 40 }, (_, tile) => tile);

const SIDE = TILES.length / 4;

/** Where a tile is drawn and which way the road runs, so many steps from the near left corner, clockwise. */
function placeOf(steps: number): CSSProperties {
  const along = (from: number) => {
    const way = (steps - from + 2 * TILES.length) % TILES.length;
    return `${5.5 + (89 * Math.max(0, Math.min(way, SIDE, 3 * SIDE - way))) / SIDE}%`;
  };
  const heading = `${90 * Math.floor(((steps + TILES.length) % TILES.length) / SIDE)}deg`;
  return { left: along(SIDE), top: along(2 * SIDE), '--heading': heading } as CSSProperties;
}

interface Props {
  race: Race;
  /** The seat whose corner is nearest to the viewer, and whose choices are shown. */
  seat?: number;
  mover?: number;
  names?: ReactNode[];
  wrecks?: Wreck[];
  choices?: Choice[];
  aims?: string[];
  onChoose?(choice: Choice): void;
  onAim?(name: string): void;
  /** What stands in the middle. */
  children?: ReactNode;
}

interface TokenProps {
  vehicle: Vehicle;
  owner: number;
  /** Where on the ring it is. */
  offset?: CSSProperties;
  isWrecked: boolean;
  onPress?(): void;
}

function Token({ vehicle: { name, progress, isRooted }, owner, offset, isWrecked, onPress }: TokenProps) {
  const where = progress === undefined ? 'in its base' : `${progress} tiles along`;
  const looks = {
    className: classes(`vehicle seat-${owner}`, { riding: offset !== undefined, rooted: isRooted, wrecked: isWrecked }),
    style: offset,
    'aria-label': `${name}, ${where}${isRooted ? ', rooted' : ''}`,
  };
  // One element in both cases, so that it drives on from where it stood.
  return (
    <button type="button" {...looks} disabled={!onPress} onClick={onPress}>
      <Car />
      <b>{name}</b>
    </button>
  );
}

export function Track(props: Props) {
  const { race, seat = 0, mover, names, wrecks = [], choices = [], aims = [], onChoose, onAim, children } = props;
  const spawnOf = (owner: number) => race.racers[owner]?.tiles[0] ?? 0;
  const offsetOf = (tile: number) => placeOf(tile - spawnOf(seat));
  const token = (owner: number, vehicle: Vehicle, index: number) => {
    const choice = owner === seat ? choices.find((choice) => choice.vehicle === index) : undefined;
    const onPress = aims.includes(vehicle.name)
      ? () => onAim?.(vehicle.name)
      : choice && onChoose && (() => onChoose(choice));
    const offset = vehicle.progress === undefined ? undefined : offsetOf(spawnOf(owner) + vehicle.progress);
    const isWrecked = wrecks.some(({ name }) => name === vehicle.name);
    return <Token key={vehicle.name} {...{ vehicle, owner, offset, isWrecked, onPress }} />;
  };
  return (
    <fieldset className={classes('track', { rapid: race.isRapid })} aria-label="Track">
      {TILES.map((tile) => {
        const owner = race.racers.findIndex((racer) => racer.tiles[0] === tile);
        return (
          <span
            key={tile}
            className={classes(`tile riding seat-${owner}`, { spawn: owner >= 0 })}
            style={offsetOf(tile)}
            data-way={tile % SIDE === SIDE / 2 ? '↑' : undefined}
          />
        );
      })}
      {race.racers.map(({ vehicles }, owner) => (
        <div
          key={vehicles[0]?.name}
          className={classes(`base seat-${owner} corner-${(owner - seat + 4) % 4}`, { moving: owner === mover })}
        >
          {names?.[owner]}
          <div className="garage">
            {vehicles.map((vehicle, index) => vehicle.progress === undefined && token(owner, vehicle, index))}
          </div>
        </div>
      ))}
      <div className="middle">{children}</div>
      {wrecks.map(({ name, tile, seat: owner }) => (
        <span
          key={name}
          className={`wreck riding seat-${owner}`}
          style={offsetOf(tile)}
          role="img"
          aria-label={`${name} was destroyed here`}
        >
          <Blast />
        </span>
      ))}
      {race.racers.map(({ vehicles }, owner) =>
        vehicles.map((vehicle, index) => vehicle.progress !== undefined && token(owner, vehicle, index)),
      )}
      {choices.map(
        (choice) =>
          choice.landing !== undefined && (
            <button
              key={choice.code}
              type="button"
              className={classes(`vehicle landing riding seat-${seat}`, { strikes: choice.victims.length > 0 })}
              style={offsetOf(choice.landing)}
              aria-hidden="true"
              tabIndex={-1}
              onClick={() => onChoose?.(choice)}
            >
              {race.racers[seat]?.vehicles[choice.vehicle ?? 0]?.name}
            </button>
          ),
      )}
    </fieldset>
  );
}
