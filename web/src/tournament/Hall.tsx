// The tournaments that are on, and the form for a new one.

import { useQueries } from '@tanstack/react-query';
import { useState } from 'react';
import { readHaste, suitsLive, takesRulings } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { now } from '../chain/head';
import { currentReferee, hasReferee } from '../chain/site';
import { contractOf, suite } from '../chain/suite';
import { clockName, GAMES, KINDS } from '../games/catalog';
import { duelQuery } from '../games/other/queries';
import { wayOn } from '../lib/navigation';
import { Lost } from '../pages/Lost';
import { useTitle } from '../shell/alerts';
import { readGuests } from '../table/Stakes';
import { takeSeat } from '../table/seating';
import { AmountField, readAmount } from '../ui/amounts';
import { Choices, Field, Form, wholeNumber } from '../ui/controls';
import { capital } from '../ui/words';
import { office } from './sheets';
import { Trophies } from './Trophies';
import { pathOfTournament } from './ties';
import { Upcoming } from './Upcoming';

const CLOCKS = [
  { base: 60, increment: 0 },
  { base: 180, increment: 2 },
  { base: 300, increment: 3 },
  { base: 600, increment: 5 },
  { base: 1_800, increment: 20 },
  { base: 86_400, increment: 0 },
];

const USUAL_WAIT_MS = 30 * 60_000;

/** A moment as a field for the local time has it. */
const local = (time: number) => new Date(time - 60_000 * new Date(time).getTimezoneOffset()).toISOString().slice(0, 16);

function Announce() {
  const answers = useQueries({ queries: suite.others.map(duelQuery) });
  const ours = KINDS.filter((kind) => GAMES[kind].isDuel).map((name) => ({ name, ...contractOf(name) }));
  const duels = [...ours, ...suite.others.filter((_, place) => answers[place]?.data)].filter(
    ({ listing }) => listing === 'active',
  );
  const [game, setGame] = useState<string>(duels[0]?.name ?? 'chess');
  const [isSwiss, setSwiss] = useState(true);
  const [pace, setPace] = useState(2);
  const [usualStart] = useState(() => local(now() + USUAL_WAIT_MS));
  const announce = async (field: (name: string) => string) => {
    const [goOn, clock, gameContract] = [wayOn(), CLOCKS[pace], duels.findLast(({ name }) => name === game)?.contract];
    if (!clock || !gameContract) throw new Error('This site takes no new games of that kind.');
    const isLive =
      hasReferee && ours.some(({ name }) => name === game) && suitsLive(clock) && (await takesRulings(gameContract));
    const referee = isLive ? await currentReferee() : undefined;
    const haste = !referee && (await readHaste(gameContract, clock));
    if (haste) throw new Error(`${haste} Choose a slower clock.`);
    const [{ announcing }, contract] = await office();
    const tournament = announcing(contract, {
      ...clock,
      game,
      gameContract,
      referee,
      title: field('title'),
      rounds: isSwiss ? wholeNumber(field('rounds'), 'The rounds', 32) : undefined,
      entry: readAmount(field('entry') || '0'),
      prizes: field('prizes'),
      startsAt: new Date(field('start')).getTime(),
      invited: await readGuests(field),
    });
    const made = await takeSeat({ what: 'Your tournament', action: () => ({ tournament }) });
    if (made?.id) goOn(pathOfTournament(made.id));
  };
  return (
    <Form submit="Announce it" isPrimary className="panel stack" onSend={announce}>
      <h2>Hold a tournament</h2>
      <Field label="Title" name="title" maxLength={64} placeholder="Friday blitz" />
      <Choices
        label="Game"
        options={[...new Set(duels.map(({ name }) => name))].map((name) => [name, capital(name)])}
        value={game}
        onChange={setGame}
      />
      <Choices
        label="System"
        options={[
          [true, 'Swiss, for up to 64'],
          [false, 'Round robin, for up to 16'],
        ]}
        value={isSwiss}
        onChange={setSwiss}
      />
      {isSwiss && (
        <Field
          label="Rounds"
          name="rounds"
          inputMode="numeric"
          defaultValue="5"
          hint="It has fewer if that is more than half of those who enter."
        />
      )}
      <Choices
        label="Clock, in minutes + seconds a move"
        options={CLOCKS.map((clock, place) => [place, clockName(clock)])}
        value={pace}
        onChange={setPace}
      />
      <Field label="Start, in your time" name="start" type="datetime-local" defaultValue={usualStart} required />
      <div className="row">
        <AmountField label="Entry" name="entry" placeholder="0" />
        <Field label="Prizes, in percent" name="prizes" defaultValue="50, 30, 20" />
      </div>
      <Field
        label="Only for these players"
        name="guests"
        autoCapitalize="none"
        hint="Names or addresses. Leave it empty for all."
      />
      <small>Announcing it does not enter you, and gives you no powers over it.</small>
    </Form>
  );
}

export default function Hall() {
  const wallet = useAddress();
  useTitle('Tournaments');
  if (!suite.tournament) return <Lost why="This site has no tournaments." />;
  return (
    <>
      <h1>Tournaments</h1>
      <p className="prose">
        Enter once, and you are taken to each of your boards. The contract holds the pot, pairs the rounds and reads
        each result from the game, so nobody has to be trusted with any of that.
      </p>
      <div className="columns two">
        <div className="stack">
          <Upcoming hasLink={false} />
          {wallet && <Trophies wallet={wallet} title="Yours" />}
        </div>
        <Announce />
      </div>
    </>
  );
}
