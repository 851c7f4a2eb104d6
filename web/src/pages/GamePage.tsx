import { useQuery } from '@tanstack/react-query';
import type { GameRef } from '../../generated/core';
import { useAddress } from '../account/wallet';
import { gameQuery } from '../chain/queries';
import { gameAt } from '../chain/suite';
import { SCREENS } from '../games/screens';
import { seatOf } from '../table/seats';
import { Loading } from '../ui/Loaded';
import { Lost } from './Lost';

function Found({ gameRef }: { gameRef: GameRef }) {
  const wallet = useAddress();
  const { data: game, error } = useQuery(gameQuery(gameRef));
  const { View } = SCREENS[gameRef.kind];
  if (game) return <View key={wallet} game={game} seat={seatOf(game.table, wallet)} />;
  return error ? <Lost why={error.message} /> : <Loading />;
}

export function GamePage({ params }: { params: { name: string; number: string } }) {
  const gameRef = gameAt(params.name, params.number);
  return gameRef ? <Found gameRef={gameRef} /> : <Lost />;
}
