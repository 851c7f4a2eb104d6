import { useQuery } from '@tanstack/react-query';
import type { Spot } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { gameQuery } from '../chain/queries';
import { spotAt } from '../chain/suite';
import { GAMES } from '../games/catalog';
import { seatOf } from '../table/seats';
import { Loading } from '../ui/Loaded';
import { Lost } from './Lost';

function Found({ spot }: { spot: Spot }) {
  const wallet = useAddress();
  const { data: game, error } = useQuery(gameQuery(spot));
  const { View } = GAMES[spot.kind];
  if (game) return <View key={wallet} game={game} seat={seatOf(game.table, wallet)} />;
  return error ? <Lost why={error.message} /> : <Loading />;
}

export function GamePage({ params }: { params: { name: string; number: string } }) {
  const spot = spotAt(params.name, params.number);
  return spot ? <Found spot={spot} /> : <Lost />;
}
