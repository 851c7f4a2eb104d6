// The fields that a new duel and a new race share.

import { type Address, parseAddress } from '../../generated/core';
import { AmountField, readAmount } from '../ui/amounts';
import { Field } from '../ui/controls';

export function StakeField() {
  return <AmountField label="Stake" name="stake" placeholder="0" />;
}

export function GuestsField({ label }: { label: string }) {
  return <Field label={label} name="guests" hint="Leave this empty, and whoever has the link can sit down." />;
}

export function readStakes(field: (name: string) => string): { stake: bigint; invited: Address[] } {
  const invited = field('guests')
    .split(/[\s,]+/)
    .filter(Boolean);
  return { stake: readAmount(field('stake') || '0'), invited: invited.map((guest) => parseAddress(guest)) };
}
