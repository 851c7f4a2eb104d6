// Opening tables and sitting down at them.

import { navigate } from 'wouter/use-hash-location';
import type { Address, Clock, Game, Setup, Spot, Venue } from '../../generated/core';
import {
  duelOf,
  heatOf,
  readGame,
  readOpenGames,
  readTerms,
  rosterHeroes,
  startOf,
  suitsLive,
} from '../../generated/core';
import { plead } from '../account/channel';
import { ready } from '../account/ready';
import { perform, play } from '../account/send';
import { saved } from '../account/storage';
import { botOf, hasHouseBots, LEVELS, levelOf } from '../bots/roster';
import { now } from '../chain/head';
import { hasRelay } from '../chain/site';
import { pathOf } from '../chain/suite';
import { clockWords, GAMES, isDuel } from '../games/catalog';
import { confirm } from '../ui/dialogs';
import { spanWords, tokens } from '../ui/words';
import { isFreeFor, potOf, seatOf } from './seats';
import { agree, COLLUSION } from './wager';

export interface Order {
  setup: Setup;
  stake?: bigint;
  casual?: boolean;
  invited?: Address[];
  /** Whether a duel is offered live. A fast one is, unless this says otherwise. */
  live?: boolean;
}

export const USUAL_CLOCK: Clock = { base: 600, increment: 5 };
export const USUAL_TURN_SECONDS = 600;

/** The level of the bot that was last chosen. */
export const botLevel = saved('level', LEVELS[1] ?? '');

const ODD_START =
  'This game does not begin as usual, but from a position that your opponent chose. Look at the board first.';

const LIVE_DUTY =
  'This game is live: keep this site open until it is settled. If you are away when your opponent takes it to the chain, you can lose it.';

/** The way to a move key, if the wallet can play live there. */
async function liveFor(contract: Address, wallet: Address, clock: Clock) {
  if (!hasRelay) return undefined;
  // The site may be gone by the time that the game needs its guard.
  const [keys] = await Promise.all([import('../live/keys'), import('../live/Guard')]);
  return (await keys.canPlayLive(contract, wallet, clock)) ? keys : undefined;
}

const flagWords = (clock: Clock) => `${clockWords(clock)}. Who runs out of time loses.`;

const turnWords = (seconds: number) => `${spanWords(seconds)} a turn. After that you can be passed over.`;

export const anySide = (): 'white' | 'black' => (Math.random() < 0.5 ? 'white' : 'black');

/** What opening a table costs, once the player has said yes to it. */
async function priceOf(venue: Venue, wallet: Address, { setup, stake = 0n, casual, live }: Order) {
  const { settings, dealing } = await readTerms(venue);
  const { feeBps } = settings;
  if ('deal' in setup) {
    const price = casual ? 0n : (dealing?.price ?? 0n);
    const words = <p>The dealer of a ranked game asks {tokens(price)}. You get it back if the dealer falls silent.</p>;
    return price === 0n || (await confirm('Pay the dealer?', words, `Pay ${tokens(price)}`)) ? price : undefined;
  }
  if ('fight' in setup) return 0n;
  const terms =
    'duel' in setup
      ? { against: stake, limit: flagWords(setup.duel.clock), warning: live && LIVE_DUTY }
      : { against: 3n * stake, limit: turnWords(setup.race.turnSeconds), warning: COLLUSION };
  return (await agree(wallet, { stake, feeBps, ...terms })) ? stake : undefined;
}

/** Opens a table, and gives it unless the player backs out. */
export async function create(venue: Venue, order: Order): Promise<{ spot: Spot; wallet: Address } | undefined> {
  const wallet = await ready(order.stake);
  if (!wallet) return undefined;
  const { casual = false, invited = [] } = order;
  const duel = 'duel' in order.setup ? order.setup.duel : undefined;
  const live =
    duel && (order.live ?? suitsLive(duel.clock)) ? await liveFor(venue.contract, wallet, duel.clock) : undefined;
  const stake = await priceOf(venue, wallet, { ...order, live: live !== undefined });
  if (stake === undefined) return undefined;
  const setup = duel ? { duel: { ...duel, moveKey: await live?.prepareSeat(0, wallet, stake) } } : order.setup;
  const purpose = { subject: `create ${venue.contract}`, what: `Your game of ${GAMES[venue.kind].name}`, venue };
  const spot = (await perform({ create: { venue, setup, stake, casual, invited } }, purpose))?.spot;
  return spot && { spot, wallet };
}

/** Opens a table and goes to it. The site's bots fill it if that is wanted. */
export async function open(venue: Venue, order: Order, withBots = false): Promise<void> {
  const made = await create(venue, order);
  if (!made) return;
  navigate(pathOf(made.spot));
  if (withBots) await plead('fill', made.spot, made.wallet);
}

export function playBot(
  venue: Venue,
  level: string,
  clock = USUAL_CLOCK,
  side = anySide(),
  live?: boolean,
): Promise<void> {
  return open(venue, {
    setup: { duel: { side, clock } },
    casual: true,
    invited: [botOf(level)],
    live: hasHouseBots && live,
  });
}

/** Opens a casual battle, enters it with any character, and has the site's bots fill it. */
export async function skirmish(venue: Venue): Promise<void> {
  const made = await create(venue, { setup: { fight: { size: 3 } }, casual: true });
  if (!made) return;
  const heroes = rosterHeroes();
  const number = Math.floor(Math.random() * heroes.length);
  const recruit = { number, medicBelow: heroes[number]?.medicBelow ?? 0 };
  await play(await readGame(made.spot), { enlist: { recruit } }, 'Your fighter');
  navigate(pathOf(made.spot));
  if (hasHouseBots) await plead('fill', made.spot, made.wallet);
}

/** Takes a seat at a duel or a race, and goes to it. */
export async function join(game: Game, mayBeLive = true): Promise<void> {
  const { table, clock, spot } = game;
  const stake = table.minStake;
  const wallet = await ready(stake);
  if (!wallet) return;
  if (clock && !isUsualStart(game) && !(await confirm('An unusual start', <p>{ODD_START}</p>, 'Sit down')))
    return navigate(pathOf(spot));
  const live = clock && game.live && mayBeLive ? await liveFor(spot.contract, wallet, clock) : undefined;
  const terms = clock
    ? { against: potOf(table), limit: flagWords(clock), warning: live && LIVE_DUTY }
    : { against: 3n * stake, limit: turnWords(heatOf(game).turnSeconds), warning: COLLUSION };
  if (!(await agree(wallet, { stake, feeBps: table.feeBps, ...terms }))) return;
  const moveKey = await live?.prepareSeat(1, wallet, stake);
  await play(game, { join: { stake, moveKey } }, `Your seat at ${GAMES[spot.kind].name}`);
  navigate(pathOf(spot));
}

/** Joins the oldest open duel on these terms, or opens one. */
export async function quickGame(venue: Venue, stake = 0n, clock = USUAL_CLOCK, live?: boolean): Promise<void> {
  const wallet = await ready(stake);
  if (!wallet) return;
  const fits = ({ table, clock: its }: Game) =>
    table.isRanked &&
    table.invited.length === 0 &&
    now() < table.deadline &&
    table.minStake === stake &&
    its?.base === clock.base &&
    its.increment === clock.increment;
  const fitting = (await readOpenGames(venue)).filter(fits).reverse();
  for (const game of fitting.filter((game) => isFreeFor(game, wallet))) {
    try {
      return await join(game, live);
    } catch (error) {
      // Only a seat that someone else was quicker to take is a reason to look on.
      const fresh = await readGame(game.spot);
      if (seatOf(fresh.table, wallet) !== undefined) return navigate(pathOf(game.spot));
      if (isFreeFor(fresh, wallet)) throw error;
    }
  }
  const own = fitting.find(({ table }) => seatOf(table, wallet) !== undefined);
  if (own) return navigate(pathOf(own.spot));
  await open(venue, { setup: { duel: { side: anySide(), clock } }, stake, live });
}

/** The table that an opponent in an ended game has opened since, for a wallet among others. */
export function rematchIn(open: Game[], { spot, table }: Game, wallet: Address): Game | undefined {
  const isOffer = (other: Game) =>
    other.table.invited.includes(wallet) && seatOf(table, other.table.seats[0]?.wallet) !== undefined;
  return open.find(
    (other) =>
      isOffer(other) && isFreeFor(other, wallet) && (other.spot.contract !== spot.contract || other.spot.id > spot.id),
  );
}

/** Opens a table for the same players on the same terms, with the colours swapped. */
export function offerRematch(venue: Venue, game: Game, seat: number): Promise<void> {
  const { table, clock } = game;
  const invited = table.seats.map(({ wallet }) => wallet).filter((_, other) => other !== seat);
  const stake = table.seats[seat]?.stake;
  if (clock && isDuel(venue.kind)) {
    const side = duelOf(game).seats[1 - seat]?.side ?? anySide();
    return open(venue, {
      setup: { duel: { side, clock } },
      stake,
      invited,
      casual: invited.some(levelOf),
      live: game.live !== undefined,
    });
  }
  const { turnSeconds, isCasual } = heatOf(game);
  return open(venue, { setup: { race: { turnSeconds } }, stake, invited, casual: isCasual });
}

/** Whether a duel that has not begun is set up as usual. */
const isUsualStart = (game: Game): boolean => duelOf(game).fen === startOf(game.spot.kind);
