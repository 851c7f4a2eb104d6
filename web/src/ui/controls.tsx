// Buttons and forms. Each does one thing at a time, and tells what went wrong.

import { type ComponentProps, type ReactNode, use, useId, useRef, useState } from 'react';
import { Complaints } from './dialogs';
import { retract } from './toasts';

function useWork(): [boolean, (work: () => unknown) => Promise<void>] {
  const [isBusy, setBusy] = useState(false);
  const isRunning = useRef(false);
  const failure = useRef<unknown>(undefined);
  const complain = use(Complaints);
  const run = async (work: () => unknown) => {
    if (isRunning.current) return;
    isRunning.current = true;
    setBusy(true);
    retract(failure.current);
    try {
      await work();
    } catch (error) {
      failure.current = error;
      complain(error);
    } finally {
      isRunning.current = false;
      setBusy(false);
    }
  };
  return [isBusy, run];
}

export function Button({ onPress, ...rest }: ComponentProps<'button'> & { onPress(): unknown }) {
  const [isBusy, run] = useWork();
  // A chain can answer between the two clicks of a double one.
  return <button type="button" aria-busy={isBusy} onClick={({ detail }) => detail !== 2 && run(onPress)} {...rest} />;
}

interface FormProps {
  /** The words on its button. */
  submit: string;
  onSend(field: (name: string) => string, form: HTMLFormElement): unknown;
  isPrimary?: boolean;
  className?: string;
  children?: ReactNode;
}

export function Form({ submit, onSend, isPrimary, className = 'stack', children }: FormProps) {
  const [isBusy, run] = useWork();
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const data = new FormData(form);
        void run(() => onSend((name) => String(data.get(name) ?? '').trim(), form));
      }}
    >
      {children}
      <button
        type="submit"
        className={isPrimary ? 'primary' : undefined}
        aria-busy={isBusy}
        onClick={(event) => event.detail === 2 && event.preventDefault()}
      >
        {submit}
      </button>
    </form>
  );
}

/** Reads what was typed into a field. */
export function wholeNumber(text: string, what: string, most = 1_000_000_000): number {
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new Error(`${what} must be a whole number, ${most.toLocaleString('en')} at most.`);
}

export function Field({ label, hint, ...rest }: ComponentProps<'input'> & { label: string; hint?: ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        autoComplete="off"
        spellCheck={false}
        aria-describedby={hint ? `${id}-hint` : undefined}
        {...rest}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function TextArea({ label, ...rest }: ComponentProps<'textarea'> & { label: string }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea id={id} rows={3} autoComplete="off" autoCapitalize="none" spellCheck={false} {...rest} />
    </div>
  );
}

interface ChoicesProps<T> {
  label: string;
  options: readonly (readonly [T, ReactNode])[];
  value: T;
  onChange(value: NoInfer<T>): void;
  className?: string;
}

export function Choices<T extends string | number | boolean>(props: ChoicesProps<T>) {
  const { label, options, value, onChange, className = 'choices' } = props;
  const name = useId();
  return (
    <fieldset className={className}>
      <legend>{label}</legend>
      {options.map(([option, words]) => (
        <label key={String(option)}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          <span>{words}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function FilePicker({ label, onPick }: { label: string; onPick(file: File): unknown }) {
  const [isBusy, run] = useWork();
  return (
    <label className="button" aria-busy={isBusy}>
      {label}
      <input
        type="file"
        className="unseen"
        onChange={({ currentTarget: input }) => {
          const file = input.files?.[0];
          if (file) void run(() => onPick(file)).then(() => Object.assign(input, { value: '' }));
        }}
      />
    </label>
  );
}
