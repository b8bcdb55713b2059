// Says what came of a job, or asks the question that stopped it.
import { el } from '../dom.js';
import { action, details, message, pathList, say, sentence, troubleMessage } from './words.js';

/** @typedef {import('./main.js').Run} Run */
/** @typedef {{name?: string, winner?: string, allowed?: string[] | null}} Order */
/**
 * @typedef {object} Outcome
 * @property {Order} order
 * @property {{name?: string, skipped?: string[], unfit?: string[], still_patched?: string[],
 *   replaced?: string[]}} [done]
 * @property {{entry: string, patch: string, other: string}[]} [conflicts]
 * @property {string[]} [programs]
 * @property {import('./words.js').Trouble} [trouble]
 * @property {boolean} [cancelled]
 */
/**
 * @typedef {object} Job
 * @property {string} name
 * @property {boolean} running
 * @property {number} done
 * @property {number} total
 * @property {{warning: string}[] | null} warnings
 * @property {Outcome | null} result
 */

/** @type {Record<string, string>} */
const donePhrases = {
  install: 'installed', uninstall: 'uninstalled', repair: 'repaired', prefer: 'preferred', restore: 'restored',
};

/**
 * Returns the question of an install that has changed nothing yet, or null.
 * Cancel comes first, and so has the focus: a stray Enter agrees to nothing.
 * @param {Outcome} outcome
 * @param {Run} run
 * @param {() => unknown} dismiss
 */
export function question({ order, conflicts, programs }, run, dismiss) {
  const cancel = action(say('cancel'), dismiss);
  if (programs) {
    const allowed = [...(order.allowed ?? []), ...programs];
    return message('warning', sentence(say('programs')), pathList(programs, Infinity),
      el('div', { class: 'buttons' }, cancel, action(say('allow'), () => run('install', { ...order, allowed }))));
  }
  if (!conflicts) return null;

  const others = [...new Set(conflicts.map(({ other }) => other))].join(', ');
  const entries = [...new Set(conflicts.map(({ entry }) => entry))];
  return message('warning', sentence(say('conflict', { others })), pathList(entries),
    el('div', { class: 'buttons' }, cancel,
      action(say('prefer', { name: others }), () => run('install', { ...order, winner: 'installed' })),
      action(say('prefer', { name: conflicts[0].patch }), () => run('install', { ...order, winner: 'new' }))));
}

/**
 * @param {Job} job
 * @param {Outcome} outcome
 */
export function report(job, { order, done, trouble }) {
  if (trouble) return [troubleMessage(trouble)];
  if (!done) return [message('warning', sentence(say('cancelled')))];

  const headline = say(donePhrases[job.name], { name: done.name ?? order.name ?? '' });
  const isAllDone = !done.unfit?.length && !done.still_patched;
  const warnings = job.warnings?.map(({ warning }) => warning);
  return [
    isAllDone && message('good', sentence(headline), sentence(say('may-close'))),
    listed('skipped', done.skipped),
    listed('unfit', done.unfit),
    listed('still-patched', done.still_patched),
    listed('moved', done.replaced),
    warnings && details(warnings),
  ];
}

/**
 * @param {string} key
 * @param {string[]} [items]
 */
function listed(key, items) {
  return items && items.length > 0 && message('warning', sentence(say(key)), pathList(items));
}
