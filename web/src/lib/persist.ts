const FIRST_RETRY_MS = 2_000;

/** Tries until it works, at growing intervals, or until the function that it gives is called. */
export function persist(work: () => Promise<unknown>, delay: number, longest = 60_000): () => void {
  let timer: ReturnType<typeof setTimeout>;
  let isWanted = true;
  const attempt = (retry: number) =>
    work().catch(() => {
      if (isWanted) timer = setTimeout(attempt, retry, Math.min(2 * retry, longest));
    });
  timer = setTimeout(attempt, delay, FIRST_RETRY_MS);
  return () => {
    isWanted = false;
    clearTimeout(timer);
  };
}
