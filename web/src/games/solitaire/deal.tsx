// A new game of solitaire.

import type { GameContract } from '../../../generated/core';
import { play } from '../../account/send';
import { wallet } from '../../account/wallet';
import { readGamesUnderWay } from '../../chain/queries';
import { pathOf } from '../../chain/suite';
import { wayOn } from '../../lib/navigation';
import { open } from '../../table/opening';
import { inquire } from '../../ui/dialogs';

/** A wallet has one ranked game at a time, so it is asked what is to become of the last. */
export async function deal(gameContract: GameContract, easy: boolean, casual: boolean): Promise<void> {
  const [goOn, address] = [wayOn(), wallet.read()?.address];
  const games = address && !casual ? await readGamesUnderWay(address) : [];
  const last = games.find(({ gameRef, table }) => gameRef.contract === gameContract.contract && table.isRanked);
  if (last) {
    const isDealt = last.table.stage === 'playing';
    const choice = await inquire<'resume' | 'end'>('You have a game under way', (answer) => (
      <>
        <p>
          You can have one ranked game at a time.{' '}
          {isDealt ? 'One that you give up counts as played in your records.' : 'This one still waits for a dealer.'}
        </p>
        <div className="row">
          <button type="button" className="primary" onClick={() => answer('resume')}>
            Go on with it
          </button>
          <button type="button" onClick={({ detail }) => detail < 2 && answer('end')}>
            {isDealt ? 'Give it up' : 'Call it off'}, and deal
          </button>
        </div>
      </>
    ));
    if (choice !== 'end') return choice && goOn(pathOf(last.gameRef));
    await play(last, isDealt ? 'resign' : 'leave', 'Ending your last game');
  }
  return open(gameContract, { setup: { solitaire: { easy } }, casual });
}
