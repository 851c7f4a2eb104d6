// The site's bots, and the levels that any bot has.

import { type Address, levels } from '../../generated/core';
import { site } from '../chain/site';

export const LEVELS = levels();

export const hasHouseBots = site.duties.includes('bots');

export const levelOf = (address: Address): string | undefined =>
  site.bots.find((bot) => bot.wallet === address)?.level ?? undefined;

export function botOf(level: string): Address {
  const bot = site.bots.find((bot) => bot.level === level);
  if (!bot) throw new Error('This site has no such bot.');
  return bot.wallet;
}
