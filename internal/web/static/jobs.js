// Starts jobs in vnkit, and follows the latest. It runs there, so every tab shows it and a reload does not end it.
import { get, request, url } from './api.js';

/** @typedef {Record<string, string | boolean | string[]> & {accept?: string[], game_dir?: string}} JobRequest */
/**
 * @typedef {object} Job
 * @property {number} number is 0 before the first job
 * @property {number} revision
 * @property {string} name is the one in its route
 * @property {string} language
 * @property {JobRequest} request
 * @property {boolean} running
 * @property {boolean} cancelled
 * @property {string} stage
 * @property {number} done
 * @property {number} total
 * @property {{warning: string, remedy?: string}[] | null} warnings
 * @property {string[] | null} errors
 * @property {string[] | null} remedies
 * @property {any} result
 */

const busyMilliseconds = 100;
const idleMilliseconds = 1000;

/** @type {Job | undefined} */
let latestJob;
/** @type {(job: Job) => unknown} */
let onChange = () => undefined;
let looking = Promise.resolve();
let timer = 0;

/**
 * Tells of each change from now on. The next is not looked for until the listener is done.
 * @param {(job: Job) => unknown} listener
 */
export function followJobs(listener) {
  onChange = listener;
  return lookAgain();
}

/** Looks at the job now. The looks take turns, so that no old answer follows a newer one. */
function lookAgain() {
  looking = looking.then(async () => {
    clearTimeout(timer);

    /** @type {Job | null} */
    const changed = await get('job', { seen: latestJob?.revision ?? '' }).catch(lostJob);
    if (changed) latestJob = changed;
    timer = setTimeout(lookAgain, latestJob?.running ? busyMilliseconds : idleMilliseconds);

    if (changed) await Promise.resolve().then(() => onChange(changed)).catch(reportError);
  });
  return looking;
}

/**
 * Ends a running job whose server does not answer. If it answers again, the job is shown as it is then.
 * @param {Error} error
 */
function lostJob(error) {
  if (!latestJob?.running) return null;
  return { ...latestJob, revision: -1, running: false, errors: [error.message], remedies: [] };
}

/**
 * Returns once the job has begun.
 * @param {string} name
 * @param {JobRequest} settings
 * @param {string} [language] is by default the page's
 */
export async function startJob(name, settings, language) {
  const body = JSON.stringify({ accept: [], ...settings, watched: true });
  const response = await request(url(`jobs/${name}`, language ? { lang: language } : {}), { method: 'POST', body });
  await response.body?.cancel();
  await lookAgain();
}

export async function cancelJob() {
  await request(url('job'), { method: 'DELETE' });
  await lookAgain();
}

/**
 * Runs a job that only this tab is to know of, and returns its result.
 * @param {string} name
 */
export async function resultOf(name) {
  const response = await request(url(`jobs/${name}`), { method: 'POST', body: '{}' });
  const events = (await response.text()).trim().split('\n');
  const last = JSON.parse(events.at(-1) || '{}');
  if ('result' in last) return last.result;

  const error = new Error(last.errors?.join('\n') ?? 'vnkit stopped before the job was done.');
  throw Object.assign(error, { remedies: last.remedies });
}
