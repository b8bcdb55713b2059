/**
 * Returns a function that runs a job after a pause, and aborts the job before it.
 * @param {(signal: AbortSignal) => Promise<unknown>} job
 * @param {(error: unknown) => void} onError
 */
export function latest(job, onError) {
  let controller = new AbortController();
  return (delay = 0) => {
    controller.abort();
    controller = new AbortController();
    const { signal } = controller;
    setTimeout(() => signal.aborted || job(signal).catch((error) => signal.aborted || onError(error)), delay);
  };
}
