// Starting a game against bots.

import { type Clock, type GameContract, readGame, rosterHeroes, type Side } from '../../generated/core';
import { plead } from '../account/channel';
import { play } from '../account/send';
import { saved } from '../account/storage';
import { wallet } from '../account/wallet';
import { pathOf } from '../chain/suite';
import { wayOn } from '../lib/navigation';
import type { Way } from '../live/offer';
import { create, open, USUAL_TURN_SECONDS } from '../table/opening';
import { checkBots } from './obstacle';
import { botOf, hasHouseBots, LEVELS } from './roster';

/** The level of the bot that was last chosen. */
export const botLevel = saved('level', LEVELS[1] ?? '');

/** Opens a casual duel with one of the site's bots. */
export function playBot(gameContract: GameContract, level: string, clock: Clock, side: Side, way?: Way): Promise<void> {
  return open(gameContract, { setup: { duel: { side, clock } }, casual: true, invited: [botOf(level)], way });
}

/** Opens a race, which the site's bots fill if it has any. */
export function raceBots(gameContract: GameContract, turnSeconds = USUAL_TURN_SECONDS): Promise<void> {
  return open(gameContract, { setup: { rhascau: { turnSeconds } }, casual: hasHouseBots }, hasHouseBots);
}

/** Opens a casual battle, enters it with any character, and has the site's bots fill it. */
export async function skirmish(gameContract: GameContract): Promise<void> {
  const goOn = wayOn();
  await checkBots(wallet.read()?.address);
  const made = await create(gameContract, { setup: { gangwars: { size: 3 } }, casual: true });
  if (!made) return;
  const heroes = rosterHeroes();
  const number = Math.floor(Math.random() * heroes.length);
  const recruit = { number, medicBelow: heroes[number]?.medicBelow ?? 0 };
  await play(await readGame(made.gameRef), { enlist: { recruit } }, 'Your fighter');
  goOn(pathOf(made.gameRef));
  if (hasHouseBots) await plead('fill', made.gameRef, made.wallet);
}
