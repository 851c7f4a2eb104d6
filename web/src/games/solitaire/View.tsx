import { clockText } from '../../../generated/core';
import { play } from '../../account/send';
import { contractOf } from '../../chain/suite';
import { Frame, Resign } from '../../table/Frame';
import { Button } from '../../ui/controls';
import { confirm } from '../../ui/dialogs';
import { Player } from '../../ui/Player';
import { Tip } from '../../ui/Tip';
import { capital, Facts } from '../../ui/words';
import type { ViewProps } from '../catalog';
import { type CardsCtrl, useCards } from './ctrl';
import { deal } from './deal';
import { type Dealing, useDealer } from './dealer';
import { Felt } from './Felt';

function Actions({ game, seat, ctrl }: Required<ViewProps> & { ctrl: CardsCtrl }) {
  const { remark, layout } = ctrl;
  return (
    <>
      <div className="row">
        <button type="button" disabled={!ctrl.mayUndo} onClick={ctrl.undo}>
          Undo
        </button>
        <button type="button" disabled={!ctrl.isLive} onClick={ctrl.hint}>
          Hint
        </button>
        <Resign
          game={game}
          seat={seat}
          words="Give up"
          note={layout.isCasual ? undefined : 'It counts as played in your records.'}
          instead={ctrl.giveUp}
        />
      </div>
      <div role="status" className="live-region">
        {remark && (
          <div className="tip">
            <p>{capital(remark.words)}</p>
            {remark.isHint && layout.advice && (
              <button type="button" className="small" onClick={ctrl.follow}>
                Play it
              </button>
            )}
          </div>
        )}
      </div>
      <Tip name="solitaire">
        Drag a card, or tap it and then its place. Two taps send it to its pile. You can undo until a new card is
        turned.
      </Tip>
    </>
  );
}

/** What a live game waits for. The way to the chain shows once its dealer has been silent for a while. */
function Live({ seat, ctrl: { layout }, dealing }: { seat?: number; ctrl: CardsCtrl; dealing: Dealing }) {
  const isOver = layout.awaitsDealer;
  const isWaiting = isOver || layout.isOffChain || layout.mustSend || dealing.trouble !== undefined;
  const usual = seat === undefined ? 'The game is under way' : 'Your turn';
  const contest = async () => {
    const words = (
      <p>
        The game goes on from the same cards, but each then takes a fee and two blocks. If the dealer stays silent there
        too, you can void the game at no cost.
      </p>
    );
    return (await confirm('Take the game to the chain?', words, 'Take it there')) && dealing.contest();
  };
  return (
    <section className="awaited" aria-label="What is awaited">
      <p role="status">{dealing.trouble ?? (isOver ? 'Finishing…' : layout.isOffChain ? 'Shuffling…' : usual)}</p>
      {isWaiting && seat !== undefined && (
        <Button key={layout.moves} className="small overdue" onPress={contest}>
          No answer? Take it to the chain
        </Button>
      )}
    </section>
  );
}

export function View({ game: onChain, seat }: ViewProps) {
  const { shown: game, dealing } = useDealer({ game: onChain, seat });
  const ctrl = useCards({ game, seat }, dealing);
  const { isEasy, isCasual, moves, playedMillis } = ctrl.layout;
  const { stage, seats, end } = game.table;
  const gameContract = contractOf('solitaire');
  const lobby = seat !== undefined && (
    <Button onPress={() => play(game, 'leave', 'Calling the game off')}>Call it off, and get the price back</Button>
  );
  const next = gameContract && (
    <Button className="primary" onPress={() => deal(gameContract, isEasy, isCasual)}>
      {seat === undefined ? 'Play one yourself' : 'Deal again'}
    </Button>
  );
  return (
    <Frame
      game={onChain}
      seat={seat}
      board={<Felt ctrl={ctrl} />}
      lobby={lobby}
      next={next}
      awaited={dealing && <Live seat={seat} ctrl={ctrl} dealing={dealing} />}
    >
      {seat !== undefined && stage === 'playing' && <Actions game={game} seat={seat} ctrl={ctrl} />}
      <div className="panel">
        <Facts
          rows={[
            ['Player', seats[0] && <Player key="player" address={seats[0].wallet} />],
            ['Difficulty', isEasy ? 'Easy' : 'Normal'],
            ['Moves', moves],
            ['Time', end && clockText(playedMillis)],
          ]}
        />
      </div>
    </Frame>
  );
}
