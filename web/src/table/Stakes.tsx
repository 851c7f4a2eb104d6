// The fields that a new duel and a new race share.

import type { ComponentProps } from 'react';
import type { Address } from '../../generated/core';
import { hasMatchmaker } from '../chain/site';
import { readPlayer } from '../people/names';
import { AmountField, readAmount } from '../ui/amounts';
import { Choices, Field } from '../ui/controls';

export type Against = 'friend' | 'anyone' | 'table' | 'bot';

/** The words on the form's button. */
export const PRESSES = {
  friend: 'Get a link',
  named: hasMatchmaker ? 'Send the challenge' : 'Open a table',
  anyone: 'Find a game',
  table: 'Open a table',
  bot: 'Race the bots',
};

const HINTS = {
  friend: 'This copy of the app has no site, so it reserves a table and you send its address.',
  anyone: hasMatchmaker
    ? 'You are matched with whoever wants the same, and nothing is staked while you wait.'
    : 'This copy of the app has no site to match players, so it joins a table that fits, or opens one.',
  table: 'It is listed for all, and stays open while you are away. Be there when it fills, or the game is called off.',
};

interface CompanyProps {
  seats: number;
  against: Against;
  onChange(against: Against): void;
  /** The field in which friends are named. */
  guests: ComponentProps<'input'>;
  hasBots: boolean;
}

export function Company({ seats, against, onChange, guests, hasBots }: CompanyProps) {
  const isDuel = seats === 2;
  const options = [
    ['friend', isDuel ? 'A friend' : 'Friends'],
    ['anyone', 'Anyone'],
    ['table', 'An open table'],
    ['bot', isDuel ? 'A bot' : 'Bots'],
  ] as const;
  const isOffered = (option: Against) => (option === 'bot' ? hasBots : option !== 'anyone' || isDuel || hasMatchmaker);
  const labels = hasMatchmaker ? ['Their name', 'Their three names'] : ['Their address', 'Their three addresses'];
  return (
    <>
      <Choices label="Against" options={options.filter(([it]) => isOffered(it))} value={against} onChange={onChange} />
      {against === 'friend' && (
        <Field
          {...guests}
          label={labels[isDuel ? 0 : 1] ?? ''}
          required={!hasMatchmaker}
          autoCapitalize="none"
          hint={hasMatchmaker ? 'An address does too. Leave this empty to get a link that you can send.' : HINTS.friend}
        />
      )}
      {(against === 'anyone' || against === 'table') && <small>{HINTS[against]}</small>}
    </>
  );
}

export function Stakes({ isRanked, onChange }: { isRanked: boolean; onChange(isRanked: boolean): void }) {
  return (
    <>
      <Choices
        label="Kind"
        options={[
          [true, 'Ranked'],
          [false, 'Casual'],
        ]}
        value={isRanked}
        onChange={onChange}
      />
      {isRanked ? (
        <AmountField label="Stake" name="stake" placeholder="0" />
      ) : (
        <small>A casual game is unrated: it takes no stake, and gives no points.</small>
      )}
    </>
  );
}

export const readStake = (field: (name: string) => string): bigint => readAmount(field('stake') || '0');

export function readGuests(field: (name: string) => string): Promise<Address[]> {
  const typed = field('guests').split(/[\s,]+/);
  return Promise.all(typed.filter(Boolean).map(readPlayer));
}
