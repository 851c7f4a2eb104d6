import { Link } from 'wouter';
import { crateWords } from '../../../generated/core';
import { Frame } from '../../table/Frame';
import { Lobby } from '../../table/Lobby';
import { Choices, Field } from '../../ui/controls';
import { Tip } from '../../ui/Tip';
import { capital, counted } from '../../ui/words';
import type { ViewProps } from '../catalog';
import { type ShowCtrl, useShow } from './ctrl';
import { Enlist } from './Enlist';
import { Muster } from './Muster';
import { Street } from './Street';

function Controls({ ctrl }: { ctrl: ShowCtrl }) {
  const { at, last } = ctrl;
  return (
    <section className="panel stack show" aria-label="The show">
      <Field
        label={`Round ${at} of ${last}`}
        type="range"
        max={last}
        value={at}
        onChange={({ target }) => ctrl.scrub(target.valueAsNumber)}
      />
      <div className="row">
        <button type="button" className="primary" onClick={ctrl.toggle}>
          {ctrl.isRunning ? 'Pause' : at >= last ? 'Watch it again' : 'Play'}
        </button>
        <button type="button" disabled={at >= last} onClick={() => ctrl.scrub(last)}>
          To the end
        </button>
      </div>
      <Choices
        label="Speed"
        options={[1, 2, 4, 8].map((speed) => [speed, `${speed}×`])}
        value={ctrl.speed}
        onChange={ctrl.setSpeed}
      />
    </section>
  );
}

export function View({ game, seat }: ViewProps) {
  const ctrl = useShow({ game, seat });
  const { battle, scene } = ctrl;
  const loot = (seat !== undefined && battle.loot[seat]) || [];
  const [forPlaying, forWinning] = battle.crates;
  const next = (
    <>
      {loot.length > 0 && (
        <p>
          Your loot is {counted(loot.length, 'crate')}: {loot.join(', ')}. {crateWords()}{' '}
          <Link href={`/player/${game.table.seats[seat ?? 0]?.wallet}`}>See your crates</Link>
        </p>
      )}
      <Link href="/gangwars" className="button primary">
        To the next battle
      </Link>
    </>
  );
  const board = (
    <>
      <Street game={game} ctrl={ctrl} />
      {scene && (
        <section
          className="panel narration"
          aria-label="Narration"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone it scrolls
          tabIndex={0}
          aria-live={ctrl.speed === 1 || !ctrl.isRunning ? 'polite' : 'off'}
        >
          <h2>{scene.title}</h2>
          <p>{scene.lines.map(capital).join('\n')}</p>
        </section>
      )}
    </>
  );
  const lobby = (
    <Lobby game={game} seat={seat} entry={<Enlist game={game} battle={battle} />}>
      {game.table.isRanked && <Muster game={game} seat={seat} />}
    </Lobby>
  );
  return (
    <Frame game={game} seat={seat} board={board} lobby={lobby} isUntold={!ctrl.isTold} next={next}>
      {scene && <Controls ctrl={ctrl} />}
      {!scene && forPlaying + forWinning > 0 && (
        <p className="note">
          Each fighter gets {counted(forPlaying, 'crate')}, and each winner {forWinning} more. {crateWords()}
        </p>
      )}
      {!game.table.end && (
        <Tip name="gangwars">
          Once the battle is full, the chain makes two even gangs and fights it out. You only watch.
        </Tip>
      )}
    </Frame>
  );
}
