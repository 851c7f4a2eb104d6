// The two gangs, face to face.

import type { Fighter, Game } from '../../../generated/core';
import { Portrait } from '../../art/Portrait';
import { Player } from '../../ui/Player';
import { classes } from '../../ui/words';
import type { ShowCtrl } from './ctrl';

function Member({ game, ctrl, seat, fighter }: { game: Game; ctrl: ShowCtrl; seat: number; fighter: Fighter }) {
  const { hero, health, fullHealth, gear } = fighter;
  const change = health - (ctrl.before?.fighters[seat]?.health ?? health);
  const dead = health === 0 && ctrl.scene !== undefined;
  return (
    <li className={classes('fighter', { dead, attacking: ctrl.scene?.attackers.includes(seat) })}>
      <Portrait hero={hero} />
      <div>
        <Player address={game.table.seats[seat]?.wallet ?? ''} isPlain />
        <progress value={ctrl.scene ? health : fullHealth} max={fullHealth} aria-label="Health" />
        <small>{dead ? 'Down' : `${ctrl.scene ? health : fullHealth} · ${gear}`}</small>
      </div>
      {change !== 0 && (
        <b key={ctrl.at} className={change < 0 ? 'change hurt' : 'change'}>
          {change < 0 ? `−${-change}` : `+${change}`}
        </b>
      )}
    </li>
  );
}

export function Street({ game, ctrl }: { game: Game; ctrl: ShowCtrl }) {
  const { battle, scene } = ctrl;
  const members = (team?: number) =>
    (scene ?? battle).fighters.map(
      (fighter, seat) =>
        (team === undefined || fighter.team === team) && (
          <Member key={game.table.seats[seat]?.wallet} game={game} ctrl={ctrl} seat={seat} fighter={fighter} />
        ),
    );
  if (!scene) {
    const free = Array.from({ length: game.capacity }, (_, seat) => seat).slice(battle.fighters.length);
    return (
      <ul className="street" aria-label="Fighters">
        {members()}
        {free.map((seat) => (
          <li key={seat} className="fighter vacant">
            A free place
          </li>
        ))}
      </ul>
    );
  }
  return (
    <div className="street">
      {battle.teams.map((name, team) => (
        <section key={name} className={`gang gang-${team}`} aria-label={name}>
          <h2>{name}</h2>
          <ul>{members(team)}</ul>
        </section>
      ))}
    </div>
  );
}
