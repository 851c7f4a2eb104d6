// A question that code can wait for.

import { createContext, type ReactNode, useId } from 'react';
import { store, useStore } from '../lib/store';
import { complain } from './toasts';

interface Question {
  title: string;
  body: ReactNode;
  trouble?: string;
  cancel(): void;
}

const question = store<Question | undefined>(undefined);

/** Where a control shows what went wrong. An open dialog hides the rest of the page. */
export const Complaints = createContext(complain);

/** Shows a dialog, and gives its answer, or nothing if it is closed. */
export function inquire<T>(title: string, body: (answer: (value: T) => void) => ReactNode): Promise<T | undefined> {
  question.get()?.cancel();
  return new Promise((resolve) => {
    const answer = (value?: T) => {
      if (question.get()?.cancel === cancel) question.set(undefined);
      resolve(value);
    };
    const cancel = () => answer();
    question.set({ title, body: body(answer), cancel });
  });
}

export function cancelDialog(): void {
  question.get()?.cancel();
}

export async function confirm(title: string, words: ReactNode, yes: string): Promise<boolean> {
  const answer = await inquire<true>(title, (answer) => (
    <>
      {words}
      <div className="row">
        {/* The second click of a double one was meant for what stood here before. */}
        <button type="button" className="primary" onClick={({ detail }) => detail < 2 && answer(true)}>
          {yes}
        </button>
        <button type="button" onClick={({ detail }) => detail < 2 && cancelDialog()}>
          Not now
        </button>
      </div>
    </>
  ));
  return answer === true;
}

function open(dialog: HTMLDialogElement) {
  dialog.showModal();
  return () => dialog.close();
}

/** Its children stay in sight and in reach while a dialog hides the rest of the page. */
export function Dialogs({ children }: { children: ReactNode }) {
  const asked = useStore(question);
  const heading = useId();
  if (!asked) return children;
  const note = (error: unknown) =>
    question.get()?.cancel === asked.cancel
      ? question.set({ ...asked, trouble: (error as Error).message })
      : complain(error);
  const forget = () => question.get() === asked && question.set({ ...asked, trouble: undefined });
  return (
    <dialog key={asked.title} ref={open} aria-labelledby={heading} onCancel={asked.cancel} onSubmit={forget}>
      <header>
        <h2 id={heading}>{asked.title}</h2>
        <button type="button" className="plain" aria-label="Close" onClick={asked.cancel}>
          ×
        </button>
      </header>
      <Complaints value={note}>{asked.body}</Complaints>
      {asked.trouble && (
        <p className="note wrong" role="alert">
          {asked.trouble}
        </p>
      )}
      {children}
    </dialog>
  );
}
