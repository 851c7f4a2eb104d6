// The score of the wallet's duels against another player.

import { useQuery } from '@tanstack/react-query';
import type { Address, Kind } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { head } from '../chain/head';
import { askIndex } from '../chain/siteIndex';
import { GAMES } from '../games/catalog';
import { Facts } from '../ui/words';

interface Score {
  game: Kind;
  won: number;
  drawn: number;
  lost: number;
}

export function HeadToHead({ opponent }: { opponent: Address }) {
  const player = useAddress();
  const { data: scores = [] } = useQuery({
    queryKey: ['wallet', player, 'games', 'score', opponent],
    queryFn: async () =>
      (await askIndex<{ scores: Score[] }>('score', { player, opponent, at: head.get().number }))?.scores ?? [],
    enabled: player !== undefined && player !== opponent,
  });
  if (scores.length === 0) return null;
  return (
    <section className="panel stack" aria-label="Against you">
      <h2>Against you</h2>
      <Facts
        rows={scores.map(({ game, won, drawn, lost }) => [
          GAMES[game].name,
          `You won ${won}, drew ${drawn}, lost ${lost}`,
        ])}
      />
    </section>
  );
}
