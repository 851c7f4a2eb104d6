// Opening a table.

import type { Address, Clock, GameContract, GameRef, Setup } from '../../generated/core';
import { readTerms, winningsOfOpening } from '../../generated/core';
import { plead } from '../account/channel';
import { ready } from '../account/ready';
import { perform } from '../account/send';
import { pathOf } from '../chain/suite';
import { GAMES } from '../games/catalog';
import { wayOn } from '../lib/navigation';
import { type LiveOffer, offerToOpen, type Way } from '../live/offer';
import { confirm } from '../ui/dialogs';
import { tokens } from '../ui/words';
import { agree, duelTerms, raceTerms } from './wager';

export interface Order {
  setup: Setup;
  stake?: bigint;
  casual?: boolean;
  invited?: Address[];
  /** How a duel's moves are made, if not in the usual way for its clock. */
  way?: Way;
}

export const USUAL_CLOCK: Clock = { base: 600, increment: 5 };
export const USUAL_TURN_SECONDS = 600;

export const anySide = (): 'white' | 'black' => (Math.random() < 0.5 ? 'white' : 'black');

/** What opening a table costs, once the player has said yes to it. */
async function priceOf(
  gameContract: GameContract,
  wallet: Address,
  { setup, stake = 0n, casual }: Order,
  live?: LiveOffer,
) {
  const { settings, dealing } = await readTerms(gameContract);
  const { feeBps } = settings;
  if ('solitaire' in setup) {
    const price = casual ? 0n : (dealing?.price ?? 0n);
    const words = <p>The dealer of a ranked game asks {tokens(price)}. You get it back if the dealer falls silent.</p>;
    return price === 0n || (await confirm('Pay the dealer?', words, `Pay ${tokens(price)}`)) ? price : undefined;
  }
  if ('gangwars' in setup) return 0n;
  const terms = 'duel' in setup ? duelTerms(setup.duel.clock, live) : raceTerms(setup.rhascau.turnSeconds);
  const winnings = winningsOfOpening(gameContract.kind, stake, feeBps);
  return (await agree(wallet, { stake, feeBps, ...winnings, ...terms })) ? stake : undefined;
}

/** Opens a table, and gives it unless the player backs out. */
export async function create(
  gameContract: GameContract,
  order: Order,
): Promise<{ gameRef: GameRef; wallet: Address } | undefined> {
  const wallet = await ready(order.stake);
  if (!wallet) return undefined;
  const { kind, contract } = gameContract;
  const { casual = false, invited = [] } = order;
  const duel = 'duel' in order.setup ? order.setup.duel : undefined;
  const live = duel && (await offerToOpen(contract, wallet, duel.clock, order.way));
  const stake = await priceOf(gameContract, wallet, order, live);
  if (stake === undefined) return undefined;
  const moveKey = await live?.keys.prepareSeat({ contract, seat: 0, wallet, stake, referee: live.referee });
  const setup = duel ? { duel: { ...duel, moveKey } } : order.setup;
  const made = await perform(
    { create: { gameContract, setup, stake, casual, invited } },
    `Your game of ${GAMES[kind].name}`,
  );
  return made?.id ? { gameRef: { kind, contract, id: made.id }, wallet } : undefined;
}

/** Opens a table and goes to it. The site's bots fill it if that is wanted. */
export async function open(gameContract: GameContract, order: Order, withBots = false): Promise<void> {
  const goOn = wayOn();
  const made = await create(gameContract, order);
  if (!made) return;
  goOn(pathOf(made.gameRef));
  if (withBots) await plead('fill', made.gameRef, made.wallet);
}
