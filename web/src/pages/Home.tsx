import { Link } from 'wouter';
import type { Venue } from '../../generated/core';
import { Cover } from '../art/Cover';
import { hasHouseBots } from '../bots/roster';
import { site } from '../chain/site';
import { venueOf } from '../chain/suite';
import { GAMES, isDuel, KINDS } from '../games/catalog';
import { useTitle } from '../shell/alerts';
import { MyGames, OpenTables, Watch } from '../table/Lists';
import { botLevel, open, playBot, quickGame, skirmish, USUAL_TURN_SECONDS } from '../table/seating';
import { Button } from '../ui/controls';

/** The words of a game's first button, and what it does. */
function pressOf(venue: Venue): [string, () => Promise<void>] {
  switch (venue.kind) {
    case 'rhascau': {
      const order = { setup: { race: { turnSeconds: USUAL_TURN_SECONDS } }, casual: hasHouseBots } as const;
      return [hasHouseBots ? 'Race the bots' : 'Open a table', () => open(venue, order, hasHouseBots)];
    }
    case 'solitaire':
      return ['Deal', () => open(venue, { setup: { deal: { easy: false } }, casual: !site.duties.includes('dealer') })];
    case 'gangwars':
      return ['Start a fight', () => skirmish(venue)];
    default:
      return ['Play a bot', () => playBot(venue, botLevel.get())];
  }
}

function Poster({ venue }: { venue: Venue }) {
  const { kind } = venue;
  const { name, pitch } = GAMES[kind];
  const [words, press] = pressOf(venue);
  return (
    <section className={`poster ${kind}`} aria-label={name}>
      <Link href={`/${kind}`} className="face">
        <Cover kind={kind} />
        <h2>{name}</h2>
        <p>{pitch}</p>
      </Link>
      <div className="row">
        <Button className="primary" onPress={press}>
          {words}
        </Button>
        {isDuel(kind) && <Button onPress={() => quickGame(venue)}>Quick game</Button>}
        <Link href={`/${kind}`} className="button">
          {isDuel(kind) ? 'Friends and stakes' : 'More ways to play'}
        </Link>
      </div>
    </section>
  );
}

export function Home() {
  const venues = KINDS.flatMap((kind) => venueOf(kind) ?? []);
  useTitle('');
  return (
    <>
      <h1 className="motto">
        Five games. One rank. <em>No referee but the chain.</em>
      </h1>
      <div className="posters">
        {venues.map((venue) => (
          <Poster key={venue.kind} venue={venue} />
        ))}
      </div>
      <div className="columns">
        <MyGames venues={venues} />
        <OpenTables venues={venues} />
        <Watch venues={venues} />
      </div>
    </>
  );
}
