import { useState } from 'react';
import type { GameContract } from '../../../generated/core';
import { hasHouseBots } from '../../bots/roster';
import { open, USUAL_TURN_SECONDS } from '../../table/opening';
import { GuestsField, readStakes, StakeField } from '../../table/Stakes';
import { COLLUSION } from '../../table/wager';
import { Choices, Form } from '../../ui/controls';
import { spanWords } from '../../ui/words';

const TURNS = [60, 180, USUAL_TURN_SECONDS, 3_600];

const KINDS = [
  ['ranked', 'Ranked'],
  ['casual', 'Casual'],
  ['bots', 'Against bots'],
] as const;

export function Setup({ gameContract }: { gameContract: GameContract }) {
  const [kind, setKind] = useState<(typeof KINDS)[number][0]>('ranked');
  const [turnSeconds, setTurnSeconds] = useState(USUAL_TURN_SECONDS);
  const start = (field: (name: string) => string) =>
    open(
      gameContract,
      { setup: { rhascau: { turnSeconds } }, casual: kind !== 'ranked', ...readStakes(field) },
      kind === 'bots',
    );
  return (
    <Form submit={kind === 'bots' ? 'Race the bots' : 'Open a table'} isPrimary className="panel stack" onSend={start}>
      <h2>A new race</h2>
      <Choices
        label="Kind"
        options={KINDS.filter(([kind]) => hasHouseBots || kind !== 'bots')}
        value={kind}
        onChange={setKind}
      />
      <Choices
        label="Time for a turn"
        options={TURNS.map((seconds) => [seconds, spanWords(seconds)])}
        value={turnSeconds}
        onChange={setTurnSeconds}
      />
      {kind === 'ranked' && <StakeField />}
      {kind !== 'bots' && <GuestsField label="Reserve the seats for these three addresses" />}
      <p className="note">{kind === 'ranked' ? COLLUSION : 'A casual race has no stakes, and gives no points.'}</p>
    </Form>
  );
}
