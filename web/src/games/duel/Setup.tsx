import { useQuery } from '@tanstack/react-query';
import { type ChangeEvent, useState } from 'react';
import {
  type Address,
  type Clock,
  type GameContract,
  isTooLongForBots,
  readHaste,
  type Side,
} from '../../../generated/core';
import { botLevel, playBot } from '../../bots/games';
import { hasHouseBots, LEVELS, levelOf } from '../../bots/roster';
import { hasMatchmaker, hasReferee, hasRelay } from '../../chain/site';
import { useStore } from '../../lib/store';
import { usualWay, type Way, workingWay } from '../../live/offer';
import { ask } from '../../meet/asking';
import { orderOf } from '../../meet/wishes';
import { anySide, open, SLOW_CLOCK, USUAL_CLOCK } from '../../table/opening';
import { type Against, Company, PRESSES, readGuests, readStake, Stakes } from '../../table/Stakes';
import { Choices, Field, Form, wholeNumber } from '../../ui/controls';
import { capital } from '../../ui/words';
import { clockName } from '../catalog';
import { COLOURS } from './colours';

const CLOCKS: Clock[] = [
  { base: 60, increment: 0 },
  { base: 180, increment: 0 },
  { base: 180, increment: 2 },
  { base: 300, increment: 3 },
  { base: 600, increment: 0 },
  USUAL_CLOCK,
  SLOW_CLOCK,
  { base: 86_400, increment: 0 },
  { base: 3 * 86_400, increment: 0 },
];

const OWN = 'Other';

/** The clocks that the chain is fast enough for, if the moves are made there, and that any bot will take. */
function useClocks({ contract }: GameContract, isForBot: boolean, way?: Way): Clock[] {
  const queryFn = () => Promise.all(CLOCKS.map((clock) => readHaste(contract, clock)));
  const { data: hastes } = useQuery({ queryKey: ['terms', contract, 'haste'], queryFn });
  const isHasty = (clock: Clock, place: number) => (way ?? usualWay(clock)) === 'chain' && hastes?.[place];
  return CLOCKS.filter((clock, place) => !isHasty(clock, place) && !(isForBot && isTooLongForBots(clock)));
}

/** With an `opponent` it is a challenge. */
export function Setup({ gameContract, opponent }: { gameContract: GameContract; opponent?: Address }) {
  const [against, setAgainst] = useState<Against>('friend');
  const [chosen, setChosen] = useState(clockName(USUAL_CLOCK));
  const [colour, setColour] = useState<Side | 'any'>('any');
  const [wish, setWish] = useState<Way>();
  const [isRanked, setRanked] = useState(true);
  const [typed, setTyped] = useState({ minutes: '15', increment: '10', guests: '' });
  const isForBot = against === 'bot' || (opponent !== undefined && levelOf(opponent) !== undefined);
  const clocks = useClocks(gameContract, isForBot, wish);
  const paces = [...clocks.map(clockName), OWN];
  const pace = [chosen, ...[USUAL_CLOCK, SLOW_CLOCK].map(clockName)].find((name) => paces.includes(name)) ?? OWN;
  const preset = clocks.find((clock) => clockName(clock) === pace);
  const rough = (text: string) => Math.min(Math.abs(Number.parseInt(text, 10)) || 0, 1_000_000);
  const way = wish ?? usualWay(preset ?? { base: 60 * rough(typed.minutes), increment: rough(typed.increment) });
  const typing = (name: keyof typeof typed) => ({
    name,
    value: typed[name],
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => setTyped({ ...typed, [name]: target.value }),
  });
  const level = useStore(botLevel);
  const start = async (field: (name: string) => string) => {
    const clock = preset ?? {
      base: 60 * wholeNumber(field('minutes'), 'The minutes', 1_000_000),
      increment: wholeNumber(field('increment'), 'The seconds'),
    };
    const side = colour === 'any' || against === 'anyone' ? undefined : colour;
    if (against === 'bot') return playBot(gameContract, level, clock, side ?? anySide(), wish);
    const { kind, contract } = gameContract;
    const way = wish ?? (await workingWay(contract, clock));
    const proposal = { kind, clock, side, way, stake: readStake(field), isRanked: isRanked && !isForBot };
    if (against === 'table') return open(gameContract, orderOf(proposal));
    return ask(proposal, against === 'anyone' ? undefined : opponent ? [opponent] : await readGuests(field));
  };
  const isNamed = against === 'friend' && (opponent !== undefined || typed.guests.trim() !== '' || !hasMatchmaker);
  const submit = isForBot ? 'Play the bot' : PRESSES[isNamed ? 'named' : against];
  return (
    <Form submit={submit} isPrimary className="panel stack" onSend={start}>
      <h2>A new game</h2>
      {!opponent && (
        <Company seats={2} against={against} onChange={setAgainst} guests={typing('guests')} hasBots={hasHouseBots} />
      )}
      {against === 'bot' && (
        <Choices
          label="Level"
          options={LEVELS.map((name) => [name, capital(name)])}
          value={level}
          onChange={botLevel.set}
        />
      )}
      {against === 'bot' && <small>This game is on the chain, with a clock. Practice needs neither.</small>}
      <Choices
        label="Clock, in minutes + seconds a move"
        options={paces.map((name) => [name, name])}
        value={pace}
        onChange={setChosen}
      />
      {pace === OWN && (
        <div className="row">
          <Field label="Minutes each" inputMode="numeric" {...typing('minutes')} />
          <Field label="Seconds a move" inputMode="numeric" {...typing('increment')} />
        </div>
      )}
      {against !== 'anyone' && <Choices label="Your colour" options={COLOURS} value={colour} onChange={setColour} />}
      {hasRelay && (
        <Choices<Way>
          label="Moves"
          options={[
            hasReferee ? ['refereed', 'Live: at once, and free'] : ['unrefereed', 'Live, with no referee'],
            ['chain', 'Each on the chain'],
          ]}
          value={way}
          onChange={setWish}
        />
      )}
      {!isForBot && <Stakes isRanked={isRanked} onChange={setRanked} />}
    </Form>
  );
}
