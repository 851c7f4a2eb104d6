// The bots that can be played: the site's, or else some that live in this browser.

import { type Address, levels } from '../../generated/core';
import { keepKey } from '../account/keys';
import { shelf } from '../account/storage';
import { site } from '../chain/site';

export const LEVELS = levels();

export const hasHouseBots = site.duties.includes('bots');

/** The level of each bot whose key is here. */
export const sparring = shelf<string>('bot');

export function levelOf(address: Address): string | undefined {
  return site.bots.find((bot) => bot.wallet === address)?.level ?? sparring.get()[address];
}

export function botOf(level: string): Address {
  const house = hasHouseBots ? site.bots.find((bot) => bot.level === level)?.wallet : undefined;
  const known = house ?? Object.entries(sparring.read()).find(([, its]) => its === level)?.[0];
  if (known) return known;
  const made = keepKey('ecdsa');
  sparring.put(made, level);
  return made;
}
