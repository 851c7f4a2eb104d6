// Amounts and times, as they are shown.

import type { ReactNode } from 'react';
import { amountText, clockText } from '../../generated/core';
import { symbol } from '../chain/suite';
import { useNow } from '../chain/time';

const HOUR = 3_600_000;

/** An amount, exactly. */
export const tokens = (amount: bigint): string => `${amountText(amount)} ${symbol}`;

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Class names: some that always hold, and others by condition. */
export const classes = (always: string, marks: Record<string, unknown>): string =>
  [always, ...Object.keys(marks).filter((name) => marks[name])].join(' ');

export const counted = (count: number, thing: string): string =>
  `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;

const UNITS = Object.entries({ day: 86_400, hour: 3_600, minute: 60, second: 1 });

export function spanWords(seconds: number): string {
  const parts = UNITS.map(
    ([unit, size], place) => [Math.floor((seconds % (UNITS[place - 1]?.[1] ?? Infinity)) / size), unit] as const,
  );
  return parts.flatMap(([count, unit]) => (count > 0 ? counted(count, unit) : [])).join(' ');
}

export const dateOf = (time: number): string =>
  new Date(time).toLocaleDateString('en', { day: 'numeric', month: 'short', year: 'numeric' });

/** A decimal number, cut off after the digits that matter. */
export const shortened = (exact: string): string => exact.replace(/^(0\.0*\d{1,3}|\d+\.\d{1,2})\d*$/, '$1');

export function Amount({ of }: { of: bigint }) {
  const exact = amountText(of);
  return (
    <data className="amount" value={exact} title={tokens(of)}>
      {shortened(exact)} {symbol}
    </data>
  );
}

export function Countdown({ to }: { to: number }) {
  const left = Math.max(0, to - useNow());
  return <span className="digits">{left < HOUR ? clockText(left) : spanWords(3_600 * Math.floor(left / HOUR))}</span>;
}

/** Names with their values. A row with no value is left out. */
export function Facts({ rows }: { rows: [string, ReactNode][] }) {
  return (
    <dl className="facts">
      {rows.map(
        ([name, value]) =>
          value !== undefined &&
          value !== false && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
