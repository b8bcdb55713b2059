// Runs a job in vnkit, and shows it while it runs.
import { request, url } from '../api.js';
import { el, fill } from '../dom.js';
import { errorNotice } from '../widgets.js';
import { requireSaved } from '../unsaved.js';

/** @typedef {{stage?: string, done?: number, total?: number, warning?: string, errors?: string[], result?: any}} JobEvent */

/**
 * Returns the job's result, and hands on all that comes before it.
 * @param {string} name
 * @param {object} settings
 * @param {(event: JobEvent) => void} [hear]
 * @param {AbortSignal} [signal]
 */
export async function runJob(name, settings, hear = () => {}, signal = undefined) {
  const response = await request(url(`jobs/${name}`), { method: 'POST', body: JSON.stringify(settings), signal });
  const reader = /** @type {NonNullable<Response['body']>} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let pending = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? '';
    for (const line of lines) {
      /** @type {JobEvent} */
      const event = JSON.parse(line);
      if (event.errors) throw new Error(firstOf(event.errors).join('\n'));
      if ('result' in event) return event.result;
      hear(event);
    }
  }
  throw new Error('vnkit stopped before the job was done.');
}

/**
 * Keeps the last message, which says what came of it all.
 * @param {string[]} messages
 */
function firstOf(messages) {
  const shown = 30;
  if (messages.length <= shown + 1) return messages;
  return [...messages.slice(0, shown), `… and ${messages.length - shown - 1} more`, ...messages.slice(-1)];
}

/** The place where one job at a time shows its progress, and then its outcome. */
export class JobPanel {
  element = el('div', { class: 'job stack', 'aria-live': 'polite' });

  /** @param {HTMLFieldSetElement} controls are disabled while a job runs */
  constructor(controls) {
    this.controls = controls;
  }

  /**
   * @param {string} title
   * @param {string} name
   * @param {object} settings
   * @param {(result: any) => import('../dom.js').Child[]} describe
   * @returns {Promise<boolean>} whether it succeeded
   */
  async run(title, name, settings, describe) {
    const stop = new AbortController();
    const label = el('span', { class: 'grow clip' }, `${title}…`);
    const bar = el('progress', { 'aria-label': title });
    const warnings = el('div', { class: 'stack' });
    const focused = document.activeElement;
    fill(this.element, el('div', { class: 'row' }, label, bar, el('button', { type: 'button', onclick: () => stop.abort() }, 'Cancel')), warnings);
    this.controls.disabled = true;
    this.element.scrollIntoView({ block: 'nearest' }); // in a narrow window it is below the controls
    try {
      if (name !== 'uninstall') await requireSaved();
      const result = await runJob(name, settings, ({ stage, done = 0, total, warning }) => {
        if (warning) return warnings.append(el('div', { class: 'notice warning' }, warning));
        label.textContent = `${title}: ${stage}…`;
        if (total) bar.value = done / total;
        else bar.removeAttribute('value');
      }, stop.signal);
      fill(this.element, describe(result), warnings);
      return true;
    } catch (error) {
      fill(this.element, stop.signal.aborted ? el('div', { class: 'notice' }, 'Cancelled.') : errorNotice(error), warnings);
      return false;
    } finally {
      this.controls.disabled = false;
      this.element.firstElementChild?.scrollIntoView({ block: 'nearest' });
      if (focused instanceof HTMLElement && document.activeElement === document.body) focused.focus({ preventScroll: true });
    }
  }
}
