// Opening a table.

import type { Address, Clock, GameContract, GameRef, LiveKey, Setup, Terms } from '../../generated/core';
import { readGame, readHaste, readTerms, winningsOfOpening } from '../../generated/core';
import { connected } from '../account/Connect';
import { plead } from '../account/channel';
import { play } from '../account/send';
import { checkBots } from '../bots/obstacle';
import { levelOf } from '../bots/roster';
import { pathOf } from '../chain/suite';
import { GAMES } from '../games/catalog';
import { gameName } from '../games/names';
import { wayOn } from '../lib/navigation';
import { type LiveOffer, offerToDeal, offerToOpen, usualWay, type Way } from '../live/offer';
import { seatings } from '../meet/leftovers';
import { confirm } from '../ui/dialogs';
import { complain } from '../ui/toasts';
import { tokens } from '../ui/words';
import { type Consent, clearSeat, takeSeat } from './seating';
import { agree, duelTerms, raceTerms } from './wager';

export interface Order {
  setup: Setup;
  stake?: bigint;
  casual?: boolean;
  invited?: Address[];
  /** How a duel's moves are made, if not in the usual way for its clock. */
  way?: Way;
  /** Whom the question about its stake names, if not its guests. */
  rivals?: Address[];
  consent?: Consent;
}

export const USUAL_CLOCK: Clock = { base: 600, increment: 5 };
export const SLOW_CLOCK: Clock = { base: 1_800, increment: 20 };
export const USUAL_TURN_SECONDS = 600;

/** The usual clock, unless the moves are on a chain that is too slow for it. */
export async function usualClock({ contract }: GameContract, way = usualWay(USUAL_CLOCK)): Promise<Clock> {
  return way === 'chain' && (await readHaste(contract, USUAL_CLOCK)) ? SLOW_CLOCK : USUAL_CLOCK;
}

export const anySide = (): 'white' | 'black' => (Math.random() < 0.5 ? 'white' : 'black');

const NEW_FEE = 'The house has just changed its fee, so nothing is staked yet. These are the terms now.';

/** What opening a table costs, and the question that comes before it. */
function priceOf({ kind }: GameContract, order: Order, { settings, dealing }: Terms, live?: LiveOffer, news?: string) {
  const { setup, stake = 0n, casual, invited = [], rivals = invited, consent } = order;
  if ('solitaire' in setup) {
    const price = casual ? 0n : (dealing?.price ?? 0n);
    const words = <p>The dealer of a ranked game asks {tokens(price)}. You get it back if the dealer falls silent.</p>;
    return {
      stake: price,
      agree: async () => price === 0n || confirm('Pay the dealer?', words, `Pay ${tokens(price)}`),
    };
  }
  if ('gangwars' in setup || stake === 0n) return { stake: 0n };
  const { feeBps } = settings;
  const terms = 'duel' in setup ? duelTerms(setup.duel.clock, live) : raceTerms(setup.rhascau.turnSeconds);
  const wager = { stake, feeBps, ...winningsOfOpening(kind, stake, feeBps), ...terms, news, rivals, consent };
  return { stake, feeBps, agree: (shortfall: bigint) => agree(wager, shortfall) };
}

/** The seat at a new table, and the house's fee. */
async function seatAt(gameContract: GameContract, order: Order, news?: string) {
  const { kind, contract } = gameContract;
  const { casual = false, invited = [] } = order;
  const duel = 'duel' in order.setup ? order.setup.duel : undefined;
  const solitaire = 'solitaire' in order.setup && !casual ? order.setup.solitaire : undefined;
  const [live, terms] = await Promise.all([
    duel ? offerToOpen(contract, duel.clock, order.way) : solitaire && offerToDeal(contract),
    readTerms(gameContract),
  ]);
  const haste = duel && !live && (await readHaste(contract, duel.clock));
  if (haste) throw new Error(`${haste} Choose a slower clock.`);
  const { stake, feeBps, agree } = priceOf(gameContract, order, terms, live, news);
  const action = (moveKey?: LiveKey) => {
    const setup = duel
      ? { duel: { ...duel, moveKey } }
      : solitaire
        ? { solitaire: { ...solitaire, moveKey } }
        : order.setup;
    return { create: { gameContract, setup, stake, casual, invited, feeBps } };
  };
  const what = `Your game of ${gameName(gameContract)}`;
  const wish = {
    what,
    action,
    stake,
    agree,
    consent: order.consent,
    isExclusive: GAMES[kind].isStaked,
    live: live && { ...live, contract, seat: 0 },
  };
  return { wish, feeBps, currentFee: terms.settings.feeBps };
}

/** Has the player agree to a game that is to be seated later, and gives the fee that they have seen. */
export async function consentTo(gameContract: GameContract, order: Order): Promise<number | undefined> {
  const { wish, currentFee } = await seatAt(gameContract, order);
  return (await clearSeat(wish)) && currentFee;
}

/** Opens a table, and gives it unless the player backs out. If the fee changes meanwhile, they are asked again. */
export async function create(
  gameContract: GameContract,
  order: Order,
  news?: string,
): Promise<{ gameRef: GameRef; wallet: Address } | undefined> {
  const { kind, contract } = gameContract;
  const { wish, feeBps } = await seatAt(gameContract, order, news);
  let made: Awaited<ReturnType<typeof takeSeat>>;
  try {
    made = await takeSeat(wish);
  } catch (error) {
    if (feeBps === undefined || (await readTerms(gameContract)).settings.feeBps === feeBps) throw error;
    return create(gameContract, order, NEW_FEE);
  }
  if (!made?.id) return undefined;
  const gameRef = { kind, contract, id: made.id };
  // The change can be in the very block that opens the table.
  const game = feeBps === undefined ? undefined : await readGame(gameRef);
  const table = { gameRef, wallet: made.wallet };
  if (!game || game.table.feeBps <= (feeBps ?? 0)) return table;
  try {
    await play(game, 'leave', 'Leaving a table whose fee has risen', made.wallet);
  } catch {
    complain(`The house raised its fee to ${game.table.feeBps / 100}% as this table opened, and it could not be left.`);
    return table;
  }
  return create(gameContract, order, NEW_FEE);
}

/** Opens a table and goes to it. The site's bots fill it if that is wanted. */
export async function open(gameContract: GameContract, order: Order, withBots = false): Promise<void> {
  const [goOn, wallet, bot] = [wayOn(), await connected(), order.invited?.find(levelOf)];
  if (!wallet) return;
  if (withBots || bot) await checkBots(wallet, bot, 'duel' in order.setup ? order.setup.duel.clock : undefined);
  // This table is to stay, even if a match for the same players was cut short.
  if (order.invited?.length) seatings.remove(wallet);
  const made = await create(gameContract, order);
  if (!made) return;
  goOn(pathOf(made.gameRef));
  if (withBots) await plead('fill', made.gameRef, made.wallet);
}
