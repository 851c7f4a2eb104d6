import { useState } from 'react';
import type { GameContract } from '../../../generated/core';
import { raceBots } from '../../bots/games';
import { hasHouseBots } from '../../bots/roster';
import { hasMatchmaker } from '../../chain/site';
import { ask } from '../../meet/asking';
import { orderOf } from '../../meet/wishes';
import { open, USUAL_TURN_SECONDS } from '../../table/opening';
import { type Against, Company, PRESSES, readGuests, readStake, Stakes } from '../../table/Stakes';
import { COLLUSION } from '../../table/wager';
import { Choices, Form } from '../../ui/controls';
import { spanWords } from '../../ui/words';

const TURNS = [60, 180, USUAL_TURN_SECONDS, 3_600];

export function Setup({ gameContract }: { gameContract: GameContract }) {
  const [against, setAgainst] = useState<Against>('friend');
  const [isRanked, setRanked] = useState(true);
  const [base, setBase] = useState(USUAL_TURN_SECONDS);
  const [guests, setGuests] = useState('');
  const start = async (field: (name: string) => string) => {
    if (against === 'bot') return raceBots(gameContract, base);
    const clock = { base, increment: 0 };
    const proposal = { kind: gameContract.kind, clock, way: 'chain', stake: readStake(field), isRanked } as const;
    if (against === 'table') return open(gameContract, orderOf(proposal));
    return ask(proposal, against === 'anyone' ? undefined : await readGuests(field));
  };
  const isNamed = against === 'friend' && (guests.trim() !== '' || !hasMatchmaker);
  return (
    <Form submit={PRESSES[isNamed ? 'named' : against]} isPrimary className="panel stack" onSend={start}>
      <h2>A new race</h2>
      <Company
        seats={4}
        against={against}
        onChange={setAgainst}
        guests={{ name: 'guests', value: guests, onChange: ({ target }) => setGuests(target.value) }}
        hasBots={hasHouseBots}
      />
      <Choices
        label="Time for a turn"
        options={TURNS.map((seconds) => [seconds, spanWords(seconds)])}
        value={base}
        onChange={setBase}
      />
      {against !== 'bot' && <Stakes isRanked={isRanked} onChange={setRanked} />}
      {against !== 'bot' && isRanked && <p className="note">{COLLUSION}</p>}
    </Form>
  );
}
