import { useState } from 'react';
import { type Clock, type GameContract, type Side, suitsLive } from '../../../generated/core';
import { botLevel, playBot } from '../../bots/games';
import { LEVELS } from '../../bots/roster';
import { hasRelay } from '../../chain/site';
import { useStore } from '../../lib/store';
import { quickGame } from '../../table/matching';
import { anySide, open, USUAL_CLOCK } from '../../table/opening';
import { GuestsField, readStakes, StakeField } from '../../table/Stakes';
import { Choices, Field, Form, wholeNumber } from '../../ui/controls';
import { capital } from '../../ui/words';
import { clockName } from '../catalog';

const CLOCKS: Clock[] = [
  { base: 180, increment: 2 },
  { base: 300, increment: 3 },
  USUAL_CLOCK,
  { base: 1_800, increment: 20 },
  { base: 3 * 86_400, increment: 0 },
];

const OWN = 'Other';

const PRESSES = { bot: 'Play the bot', friend: 'Open a table', anyone: 'Find a game' };

export function Setup({ gameContract }: { gameContract: GameContract }) {
  const [against, setAgainst] = useState<keyof typeof PRESSES>('friend');
  const [pace, setPace] = useState(clockName(USUAL_CLOCK));
  const [colour, setColour] = useState<Side | 'any'>('any');
  const [wish, setWish] = useState<boolean>();
  const preset = CLOCKS.find((clock) => clockName(clock) === pace);
  const live = hasRelay && (wish ?? (preset !== undefined && suitsLive(preset)));
  const level = useStore(botLevel);
  const start = (field: (name: string) => string) => {
    const clock = preset ?? {
      base: 60 * wholeNumber(field('minutes'), 'The minutes', 1_000_000),
      increment: wholeNumber(field('increment'), 'The seconds'),
    };
    const side = colour === 'any' ? anySide() : colour;
    if (against === 'bot') return playBot(gameContract, level, clock, side, live);
    const stakes = readStakes(field);
    return against === 'anyone'
      ? quickGame(gameContract, stakes.stake, clock, live)
      : open(gameContract, { setup: { duel: { side, clock } }, ...stakes, live });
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
          <Field label="Minutes each" name="minutes" inputMode="numeric" defaultValue="15" />
          <Field label="Seconds a move" name="increment" inputMode="numeric" defaultValue="10" />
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
        <Choices
          label="Moves"
          options={[
            [true, 'Live: at once, and free'],
            [false, 'Each on the chain'],
          ]}
          value={live}
          onChange={setWish}
        />
      )}
      {against !== 'bot' && <StakeField />}
      {against === 'friend' && <GuestsField label="Reserve the seat for this address" />}
    </Form>
  );
}
