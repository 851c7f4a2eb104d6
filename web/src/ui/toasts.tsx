// Short messages that come and go.

import { store, useStore } from '../lib/store';

interface Toast {
  text: string;
  isError: boolean;
}

const SHOWN_MS = 5_000;
const MOST = 3;

const toasts = store<Toast[]>([]);

const dismiss = (toast: Toast) => toasts.set(toasts.get().filter((other) => other !== toast));

function show(toast: Toast): void {
  toasts.set([...toasts.get().filter(({ text }) => text !== toast.text), toast].slice(-MOST));
  setTimeout(() => dismiss(toast), toast.isError ? 3 * SHOWN_MS : SHOWN_MS);
}

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const tell = (text: string): void => show({ text, isError: false });

export const complain = (error: unknown): void => show({ text: reasonOf(error), isError: true });

/** Takes a complaint back, as what it was about is being tried again. */
export const retract = (error: unknown): void =>
  toasts.set(toasts.get().filter(({ text }) => text !== reasonOf(error)));

export function Toasts() {
  return (
    <div className="toasts" aria-live="polite">
      {useStore(toasts).map((toast) => (
        <p
          key={toast.text}
          className={toast.isError ? 'toast wrong' : 'toast'}
          role={toast.isError ? 'alert' : undefined}
        >
          {toast.text}
          <button type="button" className="plain" aria-label="Dismiss" onClick={() => dismiss(toast)}>
            ×
          </button>
        </p>
      ))}
    </div>
  );
}
