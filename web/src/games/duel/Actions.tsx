// What a player can do beside moving.

import { useQuery } from '@tanstack/react-query';
import { readMayCallOff } from '../../../generated/core';
import { play } from '../../account/send';
import { pathOf } from '../../chain/suite';
import { useStore } from '../../lib/store';
import { Resign } from '../../table/Frame';
import { ties } from '../../tournament/ties';
import { Button, Field, Form } from '../../ui/controls';
import { confirm } from '../../ui/dialogs';
import { Tip } from '../../ui/Tip';
import { DRAWS, type ViewProps } from '../catalog';
import type { DuelCtrl } from './ctrl';

type Props = Required<ViewProps> & { ctrl: DuelCtrl };

const TIPS = {
  chess: 'Drag a piece, or tap it and then its square. You can line up a move while your opponent thinks.',
  checkers: 'Drag a man, or tap it and then its square. One with a ring can capture, and then a capture is a must.',
};

function Draw({ game, seat, ctrl }: Props) {
  const { live, isOffering, duel } = ctrl;
  const way = duel.seats[seat]?.draw ?? 'offer';
  // In a live game only the mover can say anything but that they give up.
  if (live && (way === 'offer' || !ctrl.isMyTurn)) {
    return (
      <button type="button" aria-pressed={isOffering} onClick={() => ctrl.setOffering(!isOffering)}>
        Offer a draw with my move
      </button>
    );
  }
  const isSure = () =>
    way !== 'offer' || confirm('Offer a draw?', <p>If it is accepted, any stakes go back.</p>, DRAWS.offer);
  const draw = async () =>
    (await isSure()) && (live?.act({ draw: '' }) ?? play(game, { draw: { way } }, 'Your request for a draw'));
  return (
    <Button
      className={way === 'offer' ? undefined : 'primary'}
      disabled={way === 'offer' && duel.drawOffer === seat}
      onPress={draw}
    >
      {DRAWS[way]}
    </Button>
  );
}

/** Calling the game off while that can be done, and after that resigning. */
function WayOut({ game, seat, ctrl: { live, duel, isPending } }: Props) {
  // In a tournament that would be a forfeit, and a withdrawal too.
  const isTie = useStore(ties)[pathOf(game.gameRef)] !== undefined;
  const isEarly = !isTie && !duel.seats[seat]?.hasMoved && !isPending;
  const { data: isAllowed, isLoading } = useQuery({
    queryKey: ['call off', game.gameRef, seat],
    queryFn: () => readMayCallOff(game, seat),
    enabled: isEarly && !live,
  });
  if (isEarly && !live && isLoading) return null;
  if (!isEarly || !(live || isAllowed))
    return <Resign game={game} seat={seat} instead={live && (() => live.act('resign'))} />;
  return (
    <Button onPress={() => live?.act('callOff') ?? play(game, 'leave', 'Calling the game off')}>Call it off</Button>
  );
}

export function Actions({ game, seat, ctrl }: Props) {
  const { live, duel } = ctrl;
  const offer = duel.drawOffer === seat ? 'You have offered a draw.' : 'Your opponent offers a draw.';
  const news =
    ctrl.objection ?? (duel.claim ? `A draw can be claimed ${duel.claim}.` : duel.drawOffer !== undefined && offer);
  const move = (field: (name: string) => string, form: HTMLFormElement) => {
    ctrl.type(field('move'));
    form.reset();
  };
  const mayLeave = live && !ctrl.state?.isClosed && (!game.live?.referee || ctrl.state?.exit);
  const leaveRelay = async () => {
    const words = (
      <p>{ctrl.state?.exit ?? 'The game goes on from where it stands, but each move then takes a fee and a block.'}</p>
    );
    return (await confirm('Take the game to the chain?', words, 'Take it there')) && live?.act('close');
  };
  return (
    <>
      <div className="row">
        <Draw game={game} seat={seat} ctrl={ctrl} />
        <WayOut game={game} seat={seat} ctrl={ctrl} />
        {mayLeave && <Button onPress={leaveRelay}>Take it to the chain</Button>}
      </div>
      {news && (
        <p className="note" role="status">
          {news}
        </p>
      )}
      <Form submit="Move" className="row joined" onSend={move}>
        <Field
          label="Or type a move"
          name="move"
          autoCapitalize="off"
          placeholder={ctrl.kind === 'chess' ? 'Nf3' : '11-15'}
        />
      </Form>
      <Tip name={ctrl.kind}>{ctrl.kind === 'chess' ? TIPS.chess : TIPS.checkers}</Tip>
    </>
  );
}
