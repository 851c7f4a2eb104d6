import type { ComponentProps } from 'react';
import { Field } from '../ui/controls';

/** A field that shows a setting's value again whenever that changes on the chain. */
export function ChainField({ current, ...rest }: ComponentProps<typeof Field> & { current?: string | number }) {
  return <Field key={current} defaultValue={current} {...rest} />;
}
