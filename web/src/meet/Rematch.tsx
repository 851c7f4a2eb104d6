// The same game again, with the sides changed.

import { useQuery } from '@tanstack/react-query';
import { type Address, type Game, meetsWish, readRematch } from '../../generated/core';
import { listQuery } from '../chain/queries';
import { useStore } from '../lib/store';
import { Button } from '../ui/controls';
import { meet } from './asking';
import { matchmaker } from './line';
import { pursuit } from './wanted';

export function Rematch({ game: { gameRef }, wallet }: { game: Game; wallet: Address }) {
  const queryFn = () => readRematch(gameRef);
  const { data: code } = useQuery({ queryKey: ['rematch', gameRef.contract, gameRef.id], queryFn });
  const invited = useQuery(listQuery({ status: 'invited', game: gameRef.kind, player: wallet })).data?.games;
  const [challenges, wanted] = [useStore(matchmaker)?.challenges, useStore(pursuit)];
  const isOffered =
    code && (challenges?.some(({ wish }) => wish === code) || invited?.some((open) => meetsWish(code, open, wallet)));
  if (code && wanted?.code === code) return <p className="note">You have offered a rematch.</p>;
  return (
    <Button className="primary" onPress={async () => meet(code ?? (await queryFn()))}>
      {isOffered ? 'Accept the rematch' : 'Rematch'}
    </Button>
  );
}
