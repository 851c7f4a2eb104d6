import { useRef } from 'react';
import { copyFrom } from '../lib/bytes';
import { Button, Field } from './controls';
import { tell } from './toasts';

/** A line of text, with a button that copies it. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const copy = () => {
    copyFrom(field.current);
    tell('It is copied.');
  };
  return (
    <div className="row joined">
      <Field ref={field} label={label} readOnly value={text} onFocus={({ target }) => target.select()} />
      <Button onPress={copy}>Copy</Button>
    </div>
  );
}
