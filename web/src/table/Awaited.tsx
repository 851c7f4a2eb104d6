// What a game under way waits for and until when, and what a player can do about it.

import { connectWallet } from '../account/Connect';
import { burners, keyOf } from '../account/keys';
import { ready } from '../account/ready';
import { play } from '../account/send';
import { useAddress, wallet } from '../account/wallet';
import { useHasPassed } from '../chain/time';
import { GAMES, type ViewProps } from '../games/catalog';
import { useStore } from '../lib/store';
import { useNames } from '../people/names';
import { Button } from '../ui/controls';
import { confirm } from '../ui/dialogs';
import { Countdown } from '../ui/words';
import { type Prospect, useOutlook } from './outlook';

function sentence(
  { game: { table, gameRef } }: ViewProps,
  prospect: Prospect,
  nameOf: (wallet: string) => string,
): string {
  const { on, seats, chore, isMyTurn, isLate, isSent } = prospect;
  if (isSent) return 'Your move is on its way…';
  if (chore) return `${chore}…`;
  if (on === 'dealer') return isLate ? 'The dealer has fallen silent' : 'Waiting for the dealer';
  if (isLate && GAMES[gameRef.kind].isDuel) return 'Your time is up';
  if (isLate && isMyTurn && gameRef.kind === 'rhascau') return 'Your time is up. Move before you are passed over';
  if (isMyTurn) return 'Your turn';
  const [first, ...others] = seats.map((seat) => nameOf(table.seats[seat]?.wallet ?? ''));
  if (!first) return 'Everyone is away';
  return `Waiting for ${others.length > 0 ? `${seats.length} players` : first}`;
}

/** Tells a player whose every move would open the wallet, or who has no key for the seat at all. */
function Keyless({ game, seat }: Required<ViewProps>) {
  const held = game.table.seats[seat];
  const isExpired = useHasPassed(held?.keyExpiresAt ?? 0);
  const hasBurner = useStore(burners)[held?.key ?? ''] !== undefined && !isExpired;
  const extension = useStore(wallet)?.extension;
  if (!held || hasBurner || (!extension && keyOf(held.wallet))) return null;
  const lend = async () => (await ready()) && play(game, 'lend', "Your seat's key");
  return (
    <div className="tip">
      <p>
        This browser has no key for your seat,{' '}
        {extension ? 'so your wallet will ask you to sign each move.' : 'so your wallet has to sign your moves.'}
      </p>
      <Button className="small" onPress={extension ? lend : () => connectWallet(held.wallet)}>
        {extension ? 'Play without prompts' : 'Connect the wallet'}
      </Button>
    </div>
  );
}

export function Awaited({ game, seat, hasClocks }: ViewProps & { hasClocks?: boolean }) {
  const prospect = useOutlook(game);
  const [address, nameOf] = [useAddress(), useNames()];
  const { on, chore, warning, isLate, isMyTurn, isSent } = prospect;
  const { claim, isDuel, isSolo } = GAMES[game.gameRef.kind];
  if (on === 'nothing' || on === 'players') return null;

  const mayClaim =
    isLate && !chore && !isSent && seat !== undefined && (isSolo ? on === 'dealer' : isDuel || !isMyTurn);
  const claimTimeout = async () =>
    (!warning || (await confirm('End the race?', <p>{warning}</p>, 'End it'))) &&
    play(game, 'claimTimeout', 'Your claim of the timeout');
  return (
    <>
      <section className={isMyTurn && !isSolo ? 'awaited mine' : 'awaited'} aria-label="What is awaited">
        <p role="status">{sentence({ game }, prospect, nameOf)}</p>
        {!chore && !isLate && !hasClocks && !(isSolo && on === 'seats') && <Countdown to={game.table.deadline} />}
        {chore && address && seat !== undefined && (
          <Button key={game.bytes} className="small overdue" onPress={() => play(game, 'chore', chore)}>
            Do it now
          </Button>
        )}
        {mayClaim && (
          <Button className="primary" onPress={claimTimeout}>
            {warning ? 'End the race' : claim}
          </Button>
        )}
        {mayClaim && isSolo && game.table.stage === 'playing' && (
          <Button onPress={() => play(game, 'carryOn', 'Carrying on')}>Carry on, unranked</Button>
        )}
      </section>
      {seat !== undefined && game.table.stage === 'playing' && <Keyless game={game} seat={seat} />}
    </>
  );
}
