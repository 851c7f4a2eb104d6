/** Keeps the screen on until a signal aborts. The browser lets go of the lock whenever the page is hidden. */
export function stayAwake(signal: AbortSignal): void {
  const lock = async () => {
    // It is refused to a page without TLS, or on a low battery, and the game goes on all the same.
    const held = document.hidden ? undefined : await navigator.wakeLock?.request().catch(() => undefined);
    if (signal.aborted) return held?.release();
    signal.addEventListener('abort', () => held?.release());
  };
  document.addEventListener('visibilitychange', lock, { signal });
  void lock();
}
