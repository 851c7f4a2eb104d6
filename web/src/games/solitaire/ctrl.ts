// Solitaire as its player steers it. Moves that turn no card wait here, and go with the next that does.

import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { cardObjection, layoutOf } from '../../../generated/core';
import { play } from '../../account/send';
import { shelf } from '../../account/storage';
import { gameQuery, queries } from '../../chain/queries';
import { pathOf } from '../../chain/suite';
import { useStore } from '../../lib/store';
import { complain } from '../../ui/toasts';
import type { ViewProps } from '../catalog';
import type { Dealing } from './dealer';
import { PILES, shiftFor } from './hand';

/** The moves that are not sent yet, for each game. */
const unsent = shelf<{ step: number; codes: string[] }>('cards');

const NONE: string[] = [];

export type CardsCtrl = ReturnType<typeof useCards>;

export function useCards({ game, seat }: ViewProps, dealing?: Dealing) {
  const { gameRef, step } = game;
  const path = pathOf(gameRef);
  const kept = useStore(unsent)[path];
  const isMine = seat !== undefined && !game.table.end;
  const codes = isMine && kept?.step === step ? kept.codes : NONE;
  const layout = useMemo(() => layoutOf(game, codes), [game, codes]);
  const [chosen, setChosen] = useState<number>();
  const [remark, setRemark] = useState<{ words: string; isHint?: boolean }>();
  /** How many taps on the deck are yet to draw their cards. */
  const [owed, setOwed] = useState(0);
  /** Whether the moves were made here or before this page was opened, and not in another tab. */
  const isAuthor = useRef(true);
  const shifts = isMine ? layout.shifts : [];

  function keep(codes: string[]): void {
    isAuthor.current = true;
    unsent.put(path, { step, codes });
    setChosen(undefined);
    setRemark(undefined);
  }

  const send = useEffectEvent(async () => {
    try {
      await (dealing ? dealing.send(codes) : play(game, { cards: { step, moves: codes } }, 'Your moves'));
    } catch (error) {
      // Another tab, or the page before a reload, may have sent them. A page that is left sends them on its return.
      const latest = queries.getQueryData(gameQuery(gameRef).queryKey);
      if (latest?.step !== step || latest.table.end || (dealing && layoutOf(latest, []).isOffChain)) return;
      keep(codes.slice(0, -1));
      setOwed(0);
      complain(error);
    }
  });
  const due = layout.mustSend ? codes.join() : undefined;
  useEffect(() => {
    if (due && isAuthor.current) void send();
    isAuthor.current = false;
  }, [due]);
  useEffect(() => (game.table.end ? unsent.remove(path) : undefined), [game, path]);

  const find = (from: number, to: number) => shiftFor(shifts, from, to);

  function move(from: number, to: number, count?: number) {
    const shift = shiftFor(shifts, from, to, count);
    if (shift) return keep([...codes, shift.code]);
    setChosen(undefined);
    setRemark({ words: cardObjection(game, codes, from, to, count) });
  }

  // A tap on the deck while a card is being turned waits for that card.
  const isTurning = isMine && (layout.mustSend || layout.stacks.some(({ isDue }) => isDue));
  const drawOwed = useEffectEvent(() => {
    setOwed((count) => (layout.draw ? count - 1 : 0));
    if (layout.draw) keep([...codes, layout.draw]);
  });
  useEffect(() => (owed > 0 && !isTurning ? drawOwed() : undefined), [owed, isTurning]);

  const isLive = isMine && (layout.shifts.length > 0 || layout.draw !== undefined);
  const mayLift = (place: number) => isLive && owed === 0 && (layout.stacks[place]?.cards.length ?? 0) > 0;
  const advised = remark?.isHint ? layout.advice?.codes[0] : undefined;
  return {
    layout,
    chosen,
    remark,
    isLive,
    mayLift,
    targets: shifts.filter(({ from }) => from === chosen).map(({ to }) => to),
    hinted: shifts.find(({ code }) => code === advised),
    isDrawHinted: advised !== undefined && advised === layout.draw,
    mayUndo: codes.length > 0 && !layout.mustSend,
    move,
    /** A second tap on a card sends it to its pile. */
    tap(place: number) {
      const pile = chosen === place ? PILES.find((pile) => find(place, pile)) : undefined;
      if (pile !== undefined) return move(place, pile);
      if (chosen !== undefined && chosen !== place && (find(chosen, place) || !mayLift(place)))
        return move(chosen, place);
      setChosen(chosen !== place && mayLift(place) ? place : undefined);
    },
    cancel: () => setChosen(undefined),
    owed,
    draw: () => isMine && setOwed((count) => count + 1),
    /** The moves that were made here count, so they go first. */
    async giveUp() {
      setOwed(0);
      if (await dealing?.giveUp(layout.mustSend ? [] : codes)) return;
      if (codes.length > 0 && !layout.mustSend && !dealing)
        await play(game, { cards: { step, moves: codes } }, 'Your moves');
      await play(game, 'resign', 'Giving up');
    },
    undo: () => keep(codes.slice(0, -1)),
    hint: () =>
      setRemark({ words: layout.advice?.words ?? 'No move leads anywhere. It may be time to give up.', isHint: true }),
    follow: () => keep([...codes, ...(layout.advice?.codes.slice(0, layout.room) ?? [])]),
  };
}
