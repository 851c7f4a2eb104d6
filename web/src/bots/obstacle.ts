// Why the site's bots would not come to a game, and what to do about it.

import type { Address, Clock, GameRef } from '../../generated/core';
import { askSite } from '../chain/siteIndex';
import { capital } from '../ui/words';
import { hasHouseBots } from './roster';

export async function readObstacle(
  player: Address,
  bot?: Address,
  clock?: Clock,
  gameRef?: GameRef,
): Promise<string | undefined> {
  const query = { player, bot, ...clock, contract: gameRef?.contract, id: gameRef?.id };
  const answer = hasHouseBots ? await askSite<{ obstacle: string | null }>('bots', query) : undefined;
  return answer?.obstacle ? `${capital(answer.obstacle)}.` : undefined;
}

/** Refuses a new game before its table is paid for. */
export async function checkBots(player?: Address, bot?: Address, clock?: Clock): Promise<void> {
  const obstacle = player && (await readObstacle(player, bot, clock));
  if (obstacle) throw new Error(obstacle);
}
