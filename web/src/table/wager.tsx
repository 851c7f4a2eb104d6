// The yes that comes before money is put down.

import type { ReactNode } from 'react';
import { type Address, prizeOf } from '../../generated/core';
import { BackupOffer } from '../account/BackupOffer';
import { confirm } from '../ui/dialogs';
import { Facts, tokens } from '../ui/words';

export interface Wager {
  stake: bigint;
  /** What the others put in, at the least. */
  against: bigint;
  feeBps: number;
  limit: string;
  warning?: ReactNode;
}

export const COLLUSION =
  'Nobody can choose the dice, but players can collude: three friends can gang up on a stranger. Stake only with people you know.';

export async function agree(wallet: Address, { stake, against, feeBps, limit, warning }: Wager): Promise<boolean> {
  if (stake === 0n) return true;
  const prize = prizeOf(against, feeBps);
  const words = (
    <>
      <Facts
        rows={[
          ['Your stake', tokens(stake)],
          ['If you win', `your stake, and a prize of ${tokens(prize)}`],
          ["The house's fee", `${tokens(against - prize)}, which is ${feeBps / 100}% of what the losers staked`],
          ['Time limit', limit],
        ]}
      />
      {warning && <p className="note">{warning}</p>}
      <BackupOffer address={wallet} />
    </>
  );
  return confirm('Place your stake?', words, `Stake ${tokens(stake)}`);
}
