// A race as its player steers it: a turn is put together here, and sent whole.

import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { type Choice, type Draft, draftOf, type Game, type Power, rhascauOf } from '../../../generated/core';
import { burners, meOf } from '../../account/keys';
import { play } from '../../account/send';
import { useStore } from '../../lib/store';
import { useOutlook } from '../../table/outlook';
import { complain, reasonOf } from '../../ui/toasts';
import type { ViewProps } from '../catalog';
import { useShow } from './show';

/** How long a roll that allows nothing is shown, before it is passed. */
const PASS_MS = 900;

interface Plan {
  step: number;
  codes: string[];
  /** The skill that is to come before the next move. */
  power?: Power;
  target?: string;
  isSent?: boolean;
}

function compose(game: Game, seat: number, codes: string[]): { draft?: Draft; obstacle?: string } {
  try {
    return { draft: draftOf(game, meOf(game.table.seats[seat]?.wallet ?? ''), codes) };
  } catch (error) {
    return { obstacle: reasonOf(error) };
  }
}

export type RaceCtrl = ReturnType<typeof useRace>;

export function useRace({ game, seat }: ViewProps) {
  const rhascau = useMemo(() => rhascauOf(game), [game]);
  const show = useShow({ game, seat });
  const prospect = useOutlook(game);
  const isMyTurn = prospect.isMyTurn || prospect.isSent;
  const [kept, setPlan] = useState<Plan>();
  const { step } = game;
  const plan = kept?.step === step ? kept : { step, codes: [] };
  const { codes, power, target, isSent = false } = plan;
  // A restored backup may hold the secret that was missing.
  useStore(burners);
  const mayPlay = seat !== undefined && rhascau.mover === seat && isMyTurn && !show.isRunning && !show.isReading;
  const { draft, obstacle } = mayPlay ? compose(game, seat, codes) : {};

  // What was drawn stays until the turns that followed it can be played out.
  const fresh = (show.isRunning ? show.frames.at(-1)?.race : draft?.race) ?? rhascau.race;
  const [drawn, setDrawn] = useState(fresh);
  if (!show.isReading && JSON.stringify(drawn) !== JSON.stringify(fresh)) setDrawn(fresh);

  const all = isSent ? [] : (draft?.choices ?? []);
  const cast = all.filter((choice) => choice.power === power);
  const add = (code: string) => setPlan({ step, codes: [...codes, code] });
  async function send(actions: string[]): Promise<void> {
    setPlan({ step, codes: actions, isSent: true });
    await play(game, { turn: { step, actions } }, 'Your turn').catch((error) => {
      setPlan((latest) => (latest?.step === step ? { step, codes: actions } : latest));
      complain(error);
    });
  }

  const [only, another] = all;
  const forced = codes.length === 0 && !another && only?.vehicle === undefined ? only?.code : undefined;
  const pass = useEffectEvent((code: string) => send([code]));
  useEffect(() => {
    const timer = forced ? setTimeout(() => pass(forced), PASS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [forced]);

  return {
    rhascau,
    show,
    race: drawn,
    /** Where vehicles were destroyed in this turn, or else by the last roll. */
    wrecks: (codes.length > 0 ? draft : show.frames.at(-1))?.wrecks,
    draft,
    obstacle,
    power,
    target,
    isSent,
    isStuck: forced !== undefined,
    mayUndo: !isSent && (codes.length > 0 || power !== undefined),
    /** The skills that can be cast now. */
    powers: all.flatMap((choice) => choice.power ?? []),
    /** The vehicles at which the chosen skill can point. */
    aims: target ? [] : [...new Set(cast.flatMap((choice) => choice.target ?? []))],
    choices: cast.filter((choice) => choice.target === target),
    choose: (choice: Choice) => add(choice.code),
    cast: (chosen: Power) => setPlan({ step, codes, power: chosen === power ? undefined : chosen }),
    aim: (target: string) => setPlan({ step, codes, power, target }),
    suggest: () => draft?.advice && add(draft.advice),
    undo: () => setPlan({ step, codes: power ? codes : codes.slice(0, -1) }),
    end: () => send(codes),
  };
}
