// The yes that comes before money is put down.

import type { ReactNode } from 'react';
import type { Address, Clock, Winnings } from '../../generated/core';
import { clockWords } from '../games/catalog';
import { confirm } from '../ui/dialogs';
import { Name } from '../ui/Player';
import { Amount, Facts, spanWords, tokens } from '../ui/words';
import type { Consent } from './seating';

export interface Wager extends Winnings {
  stake: bigint;
  feeBps: number;
  limit: string;
  warning?: ReactNode;
  /** What has changed since the player was last asked. */
  news?: string;
  /** Those against whom it is, as far as they are known. */
  rivals: Address[];
  consent?: Consent;
}

export const COLLUSION =
  'Nobody can choose the dice, but players can collude: three friends can gang up on a stranger. Stake only with people you know.';

const LIVE_DUTY =
  'This game is live, with no referee: keep this site open until it is settled. If you are away when your opponent takes it to the chain, you can lose it. No backup brings its moves back.';

const REFEREED =
  "This site's referee keeps the clocks, which run while you are away. It cannot change a move or take your stake, but you trust it to say whose time ran out.";

type Terms = Pick<Wager, 'limit' | 'warning'>;

export function duelTerms(clock: Clock, live?: { referee?: Address }): Terms {
  return {
    limit: `${clockWords(clock)}. Who runs out of time loses.`,
    warning: live && (live.referee ? REFEREED : LIVE_DUTY),
  };
}

export function raceTerms(turnSeconds: number): Terms {
  return { limit: `${spanWords(turnSeconds)} a turn. After that you can be passed over.`, warning: COLLUSION };
}

export async function agree(wager: Wager, shortfall: bigint): Promise<boolean> {
  const { stake, prize, fee, feeBps, limit, warning, news, rivals, consent } = wager;
  if (stake === 0n || feeBps <= (consent?.feeBps ?? -1)) return true;
  if (consent) throw new Error('The house has raised its fee, so nothing is staked. Ask for the game again.');

  const words = (
    <>
      {news && <p className="note wrong">{news}</p>}
      {rivals.map((rival) => (
        <p key={rival} className="rival">
          <span className="faint">Against</span> <Name address={rival} /> <code>{rival}</code>
        </p>
      ))}
      <Facts
        rows={[
          ['Your stake', tokens(stake)],
          ['If you win', `your stake, and a prize of ${tokens(prize)}`],
          ["The house's fee", `${tokens(fee)}, which is ${feeBps / 100}% of what the losers staked`],
          ['Time limit', limit],
        ]}
      />
      {warning && <p className="note">{warning}</p>}
      {shortfall > 0n && (
        <p className="note">
          Your channel lacks <Amount of={shortfall} /> for this, so your wallet signs once to send that. No move needs
          it.
        </p>
      )}
    </>
  );
  return confirm('Place your stake?', words, `Stake ${tokens(stake)}`);
}
