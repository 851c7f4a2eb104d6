// Entering a tournament, leaving it, and adding to its pot.

import type { Address } from '../../generated/core';
import { perform } from '../account/send';
import { currentReferee, hasReferee } from '../chain/site';
import { clockWords } from '../games/catalog';
import { takeSeat } from '../table/seating';
import { AmountField, readAmount } from '../ui/amounts';
import { Button, Form } from '../ui/controls';
import { confirm, inquire } from '../ui/dialogs';
import { Facts, spanWords, tokens } from '../ui/words';
import { gameOf, office, type Sheet } from './sheets';

export const prizeWords = ({ prizes, feeBps }: Sheet): string =>
  `${prizes.map((share) => `${share / 100}%`).join(', ')} of the pot, after a fee of ${feeBps / 100}%`;

async function enter(sheet: Sheet): Promise<unknown> {
  const { entry, referee, entering } = sheet;
  if (referee && gameOf(sheet, 1)?.kind === 'other') throw new Error(`This app cannot play ${sheet.game} live.`);
  if (referee && !(hasReferee && referee === (await currentReferee())))
    throw new Error('This tournament names a referee that this site does not offer, and who could pick the losers.');
  const words = (
    <>
      <Facts
        rows={[
          ['Entry fee', entry > 0n ? tokens(entry) : 'None'],
          ['Prizes', prizeWords(sheet)],
          ['Clock', clockWords(sheet)],
        ]}
      />
      <p>
        Keep this site open from the start. A round waits {spanWords(sheet.window)} at most, and whoever misses one is
        withdrawn. Until the start you can leave, and get your fee back.
      </p>
      <p className="note">{sheet.warnings.join(' ')}</p>
    </>
  );
  const agree = () => confirm('Enter this tournament?', words, entry > 0n ? `Pay ${tokens(entry)}` : 'Enter');
  return takeSeat({ what: 'Your entry', action: () => ({ tournament: entering }), stake: entry, agree });
}

async function leave({ stage, leaving }: Sheet): Promise<unknown> {
  const words = (
    <p>You keep your points, but play no more rounds and cannot come back. Any entry fee stays in the pot.</p>
  );
  const isSure = stage === 'open' || (await confirm('Withdraw?', words, 'Withdraw'));
  return isSure && perform({ tournament: leaving }, 'Your leaving');
}

async function sponsor({ id }: Sheet): Promise<unknown> {
  const amount = await inquire<bigint>('Add to the pot', (answer) => (
    <Form submit="Give it" isPrimary onSend={(field) => answer(readAmount(field('gift')))}>
      <AmountField label="Your gift" name="gift" hint="It comes back only if the tournament is called off." required />
    </Form>
  ));
  if (amount === undefined) return;
  const [{ sponsoring }, contract] = await office();
  return takeSeat({
    what: 'Your gift',
    action: () => ({ tournament: sponsoring(contract, id, amount) }),
    stake: amount,
  });
}

export function Entry({ sheet, wallet }: { sheet: Sheet; wallet?: Address }) {
  const { stage, standings, invited, capacity, entry } = sheet;
  const own = standings.find((it) => it.wallet === wallet);
  const isWelcome = invited.length === 0 || !wallet || invited.includes(wallet);
  if (stage === 'ended') return null;
  return (
    <div className="row">
      {stage === 'open' && !own && isWelcome && standings.length < capacity && (
        <Button className="primary" onPress={() => enter(sheet)}>
          {entry > 0n ? `Enter for ${tokens(entry)}` : 'Enter'}
        </Button>
      )}
      {own && !own.isWithdrawn && (
        <Button onPress={() => leave(sheet)}>{stage === 'open' ? 'Leave' : 'Withdraw'}</Button>
      )}
      <Button onPress={() => sponsor(sheet)}>Add to the pot</Button>
    </div>
  );
}
