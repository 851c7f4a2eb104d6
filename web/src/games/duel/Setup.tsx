import { type ChangeEvent, useState } from 'react';
import type { Clock, GameContract, Side } from '../../../generated/core';
import { botLevel, playBot } from '../../bots/games';
import { LEVELS } from '../../bots/roster';
import { hasReferee, hasRelay } from '../../chain/site';
import { useStore } from '../../lib/store';
import { usualWay, type Way } from '../../live/offer';
import { quickGame } from '../../table/matching';
import { anySide, open, SLOW_CLOCK, USUAL_CLOCK } from '../../table/opening';
import { GuestsField, readStakes, StakeField } from '../../table/Stakes';
import { Choices, Field, Form, wholeNumber } from '../../ui/controls';
import { capital } from '../../ui/words';
import { clockName } from '../catalog';

const CLOCKS: Clock[] = [
  { base: 60, increment: 0 },
  { base: 180, increment: 0 },
  { base: 180, increment: 2 },
  { base: 300, increment: 3 },
  { base: 600, increment: 0 },
  USUAL_CLOCK,
  SLOW_CLOCK,
  { base: 3 * 86_400, increment: 0 },
];

const OWN = 'Other';

const PRESSES = { bot: 'Play the bot', friend: 'Open a table', anyone: 'Find a game' };

export function Setup({ gameContract }: { gameContract: GameContract }) {
  const [against, setAgainst] = useState<keyof typeof PRESSES>('friend');
  const [pace, setPace] = useState(clockName(USUAL_CLOCK));
  const [colour, setColour] = useState<Side | 'any'>('any');
  const [wish, setWish] = useState<Way>();
  const [typed, setTyped] = useState({ minutes: '15', increment: '10' });
  const preset = CLOCKS.find((clock) => clockName(clock) === pace);
  const rough = (text: string) => Math.min(Math.abs(Number.parseInt(text, 10)) || 0, 1_000_000);
  const way = wish ?? usualWay(preset ?? { base: 60 * rough(typed.minutes), increment: rough(typed.increment) });
  const typing = (name: keyof typeof typed) => ({
    name,
    value: typed[name],
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => setTyped({ ...typed, [name]: target.value }),
  });
  const level = useStore(botLevel);
  const start = (field: (name: string) => string) => {
    const clock = preset ?? {
      base: 60 * wholeNumber(field('minutes'), 'The minutes', 1_000_000),
      increment: wholeNumber(field('increment'), 'The seconds'),
    };
    const side = colour === 'any' ? anySide() : colour;
    if (against === 'bot') return playBot(gameContract, level, clock, side, wish);
    const stakes = readStakes(field);
    return against === 'anyone'
      ? quickGame(gameContract, stakes.stake, clock, wish)
      : open(gameContract, { setup: { duel: { side, clock } }, ...stakes, way: wish });
  };
  return (
    <Form submit={PRESSES[against]} isPrimary className="panel stack" onSend={start}>
      <h2>A new game</h2>
      <Choices
        label="Against"
        options={[
          ['friend', 'A friend'],
          ['anyone', 'Anyone'],
          ['bot', 'A bot'],
        ]}
        value={against}
        onChange={setAgainst}
      />
      {against === 'bot' && (
        <Choices
          label="Level"
          options={LEVELS.map((name) => [name, capital(name)])}
          value={level}
          onChange={botLevel.set}
        />
      )}
      <Choices
        label="Clock, in minutes + seconds a move"
        options={[...CLOCKS.map(clockName), OWN].map((name) => [name, name])}
        value={pace}
        onChange={setPace}
      />
      {pace === OWN && (
        <div className="row">
          <Field label="Minutes each" inputMode="numeric" {...typing('minutes')} />
          <Field label="Seconds a move" inputMode="numeric" {...typing('increment')} />
        </div>
      )}
      {against !== 'anyone' && (
        <Choices
          label="Your colour"
          options={[
            ['any', 'By chance'],
            ['white', 'White'],
            ['black', 'Black'],
          ]}
          value={colour}
          onChange={setColour}
        />
      )}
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
      {against !== 'bot' && <StakeField />}
      {against === 'friend' && <GuestsField label="Reserve the seat for this address" />}
    </Form>
  );
}
