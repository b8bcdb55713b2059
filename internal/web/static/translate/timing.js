// Keeps a slow answer from overwriting a newer one.

/**
 * Returns a function that runs a job after a pause in milliseconds, and aborts the job before it.
 * @param {(signal: AbortSignal) => Promise<unknown>} job
 * @param {(error: unknown) => void} onError
 * @returns {(delay?: number) => void}
 */
export function latest(job, onError) {
  let controller = new AbortController();

  /** @param {AbortSignal} signal */
  async function run(signal) {
    try {
      if (!signal.aborted) await job(signal);
    } catch (error) {
      if (!signal.aborted) onError(error);
    }
  }

  return (delay = 0) => {
    controller.abort();
    controller = new AbortController();
    setTimeout(run, delay, controller.signal);
  };
}
