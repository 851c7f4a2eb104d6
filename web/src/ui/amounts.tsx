// Amounts and addresses, as they are typed.

import type { ComponentProps } from 'react';
import { type Address, amountText, doubtAbout, parseAddress, parseAmount } from '../../generated/core';
import { symbol } from '../chain/suite';
import { Field } from './controls';
import { confirm } from './dialogs';

/** Whether the browser's language writes `1,5`. */
const HAS_COMMA = new Intl.NumberFormat(navigator.language).format(1.5).includes(',');

/** A decimal number, as the player would type it. */
export const typed = (number: string): string => (HAS_COMMA ? number.replace('.', ',') : number);

export const readAmount = (text: string): bigint => parseAmount(text, HAS_COMMA);

export function AmountField({ label, usual, ...rest }: ComponentProps<typeof Field> & { usual?: bigint }) {
  const text = usual === undefined ? undefined : typed(amountText(usual));
  return <Field key={text} label={`${label}, in ${symbol}`} inputMode="decimal" defaultValue={text} {...rest} />;
}

/** An address that is to be given something. One in hex needs a yes, without which this gives nothing. */
export async function readRecipient(text: string): Promise<Address | undefined> {
  const doubt = doubtAbout(text);
  const isMeant = !doubt || (await confirm('Is this an address?', <p className="breaking">{doubt}</p>, 'It is'));
  return isMeant ? parseAddress(text) : undefined;
}
