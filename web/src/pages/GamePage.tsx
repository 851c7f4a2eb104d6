import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Game, GameRef } from '../../generated/core';
import { useAddress, useWalletsHere, wallet } from '../account/wallet';
import { gameQuery } from '../chain/queries';
import { recall } from '../chain/recall';
import { gameAt } from '../chain/suite';
import { SCREENS } from '../games/screens';
import { short } from '../people/names';
import { seatOf } from '../table/seats';
import { Button } from '../ui/controls';
import { Loading } from '../ui/Loaded';
import { Lost } from './Lost';

/** Leads to another wallet of this browser's, if the game is that one's. */
function OtherWallet({ game: { table } }: { game: Game }) {
  const address = useWalletsHere().find((other) => seatOf(table, other) !== undefined);
  if (!address || table.end) return null;
  return (
    <div className="tip">
      <p>Your other wallet, {short(address)}, plays in this game.</p>
      <Button className="small" onPress={() => wallet.set({ address })}>
        Use that wallet
      </Button>
    </div>
  );
}

function Found({ gameRef }: { gameRef: GameRef }) {
  const address = useAddress();
  const { data: game, error } = useQuery(gameQuery(gameRef));
  // Its past is asked for at the same time.
  useEffect(() => void recall(gameRef.contract, gameRef.id), [gameRef.contract, gameRef.id]);
  const { View } = SCREENS[gameRef.kind];
  if (!game) return error ? <Lost why={error.message} /> : <Loading />;
  const seat = seatOf(game.table, address);
  return (
    <>
      {seat === undefined && <OtherWallet game={game} />}
      <View key={address} game={game} seat={seat} />
    </>
  );
}

export function GamePage({ params }: { params: { name: string; number: string } }) {
  const gameRef = gameAt(params.name, params.number);
  return gameRef ? <Found gameRef={gameRef} /> : <Lost />;
}
