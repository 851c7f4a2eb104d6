// Tables that are open already, and have just what a player wishes for.

import { type Address, type Game, meetsWish } from '../../generated/core';
import { readList } from '../chain/lists';
import { contractOf } from '../chain/suite';
import { isTrusted } from '../live/offer';
import { wishOf } from './wishes';

function listed(code: string, player: Address): Promise<Game[]> {
  const { proposal, players } = wishOf(code);
  const [game, ranked] = [proposal.kind, proposal.isRanked];
  const open = { status: 'open', game, ranked, reserved: false } as const;
  const list = readList(players.length > 0 ? { status: 'invited', game, player } : open);
  return list.then(({ games }) => games.toReversed()).catch(() => []);
}

/** The oldest of some tables, or of all that are open. */
export async function tableFor(
  code: string,
  wallet: Address,
  mostFee = Infinity,
  among?: Game[],
): Promise<Game | undefined> {
  for (const game of among ?? (await listed(code, wallet))) {
    const { kind, contract } = game.gameRef;
    if (game.table.minStake > 0n && game.table.feeBps > mostFee) continue;
    if (contract === contractOf(kind)?.contract && meetsWish(code, game, wallet) && (await isTrusted(game)))
      return game;
  }
  return undefined;
}
