import type { GameContract, GameRef } from '../../generated/core';

/** A game's address in the app. A kind's second contract is `chess-2`, so no link ever changes its meaning. */
export function pathAmong(gameContracts: GameContract[], { kind, contract, id }: GameRef): string {
  const edition =
    gameContracts.filter((other) => other.kind === kind).findIndex((other) => other.contract === contract) + 1;
  return `/${kind}${edition > 1 ? `-${edition}` : ''}/${id}`;
}
