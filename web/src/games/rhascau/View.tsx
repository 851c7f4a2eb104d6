import { play } from '../../account/send';
import { Car } from '../../art/Car';
import { Die } from '../../art/Die';
import { Frame, Resign } from '../../table/Frame';
import { Button } from '../../ui/controls';
import { Name, Player } from '../../ui/Player';
import { Tip } from '../../ui/Tip';
import { capital } from '../../ui/words';
import type { ViewProps } from '../catalog';
import { type RaceCtrl, useRace } from './ctrl';
import { Track } from './Track';
import { Skills, Turn } from './Turn';

const STATES = {
  awaited: undefined,
  present: undefined,
  absent: 'Away',
  returning: 'Coming back',
  resigned: 'Resigned',
};

/** How many of the last rolls are told. */
const TOLD = 6;

const letterOf = (ctrl: RaceCtrl, seat: number) => ctrl.race.racers[seat]?.vehicles[0]?.name.charAt(0);

function Middle({ game, ctrl }: ViewProps & { ctrl: RaceCtrl }) {
  const { frames } = ctrl.show;
  const roll = ctrl.draft?.rolls[0] ?? (ctrl.draft ? undefined : frames.at(-1)?.roll);
  const last = frames.at(-1);
  if (game.table.stage === 'open') return null;
  return (
    <>
      {roll !== undefined && <Die key={`${frames.length} ${ctrl.draft?.words}`} roll={roll} />}
      <span>
        <b>Round {ctrl.race.round}</b>
        {ctrl.race.isRapid && <span className="tag hot">Moves count double</span>}
        {last && (
          <small aria-hidden="true">
            {letterOf(ctrl, last.seat)} rolled {last.words}
          </small>
        )}
      </span>
    </>
  );
}

function Field({ game, ctrl }: ViewProps & { ctrl: RaceCtrl }) {
  const told = ctrl.show.frames.map((frame, index) => ({ ...frame, index })).slice(-TOLD);
  return (
    <section className="panel stack" aria-label="Racers">
      <ul className="racers">
        {game.table.seats.map(({ wallet }, seat) => {
          const state = STATES[ctrl.rhascau.presence[seat] ?? 'present'];
          const racer = game.table.stage === 'open' ? undefined : ctrl.race.racers[seat];
          return (
            <li key={wallet}>
              <span className={`vehicle seat-${seat}`}>
                <Car />
                <b>{letterOf(ctrl, seat)}</b>
              </span>
              <Player address={wallet} />
              {state && <span className="tag hot">{state}</span>}
              {racer && (
                <progress
                  className={`seat-${seat}`}
                  aria-label="How far the leading vehicle has come"
                  value={Math.max(...racer.vehicles.map(({ progress = 0 }) => progress))}
                  max={racer.tiles.length - 1}
                />
              )}
            </li>
          );
        })}
      </ul>
      <div className="log" role="log" aria-label="Last rolls">
        {told.map(({ index, seat, words }) => (
          <p key={index}>
            <b>{letterOf(ctrl, seat)}</b> {capital(words)}
          </p>
        ))}
      </div>
    </section>
  );
}

export function View({ game, seat }: ViewProps) {
  const ctrl = useRace({ game, seat });
  const { race, rhascau, show } = ctrl;
  const presence = seat === undefined ? undefined : rhascau.presence[seat];
  const racer = seat !== undefined && game.table.stage === 'playing' && presence !== 'resigned' && race.racers[seat];
  const track = (
    <Track
      race={race}
      seat={seat}
      mover={show.isRunning ? show.frames.at(-1)?.seat : rhascau.mover}
      names={game.table.seats.map(({ wallet }) => <Name key={wallet} address={wallet} />)}
      wrecks={ctrl.wrecks}
      choices={ctrl.choices}
      aims={ctrl.aims}
      onChoose={ctrl.choose}
      onAim={ctrl.aim}
    >
      <Middle game={game} ctrl={ctrl} />
    </Track>
  );
  return (
    <Frame game={game} seat={seat} board={track} isUntold={show.isRunning || show.isReading}>
      {racer && presence === 'absent' && (
        <div className="tip">
          <p>Your time ran out, so your turns are passed over. After coming back you sit out one more.</p>
          <Button className="primary" onPress={() => play(game, 'comeBack', 'Your return')}>
            Come back
          </Button>
        </div>
      )}
      {racer && (
        <>
          <Turn ctrl={ctrl} racer={racer} />
          <Skills ctrl={ctrl} racer={racer} />
          <Tip name="rhascau">
            Bring one vehicle exactly round the ring, back to your corner. The dashed rings show where each would land,
            and nothing is sent until you end the turn.
          </Tip>
        </>
      )}
      <Field game={game} ctrl={ctrl} />
      {racer && <Resign game={game} seat={seat} />}
    </Frame>
  );
}
