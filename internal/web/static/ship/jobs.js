// Runs a job in vnkit, and shows it while it runs.
import { request, url } from '../api.js';
import { el, fill } from '../dom.js';
import { requireSaved } from '../unsaved.js';
import { button, errorNotice, notice, row } from '../widgets.js';

/**
 * @typedef {object} Job
 * @property {string} name is the one in its route
 * @property {string} title is shown while it runs
 * @property {(result: any) => import('../dom.js').Child[]} [describe]
 * @property {boolean} [ignoresText] lets it run while a line is not saved
 */
/**
 * @typedef {object} JobEvent
 * @property {string} [stage]
 * @property {number} [done]
 * @property {number} [total]
 * @property {string} [warning]
 * @property {string[]} [errors]
 * @property {any} [result]
 */

const mostErrorsShown = 30;

/**
 * Returns the job's result, and hands on all that comes before it.
 * @param {string} name
 * @param {object} settings
 * @param {{onEvent?: (event: JobEvent) => void, signal?: AbortSignal}} [options]
 */
export async function runJob(name, settings, { onEvent, signal } = {}) {
  const response = await request(url(`jobs/${name}`), { method: 'POST', body: JSON.stringify(settings), signal });
  for await (const line of linesOf(response)) {
    /** @type {JobEvent} */
    const event = JSON.parse(line);
    if (event.errors) throw new Error(abridged(event.errors).join('\n'));
    if ('result' in event) return event.result;
    onEvent?.(event);
  }
  throw new Error('vnkit stopped before the job was done.');
}

/**
 * Yields each line of a response as soon as all of it has come.
 * @param {Response} response
 */
async function* linesOf(response) {
  const body = /** @type {NonNullable<Response['body']>} */ (response.body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();

  let unfinished = '';
  while (true) {
    const chunk = await reader.read();
    if (chunk.done) return;

    const lines = chunk.value.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
}

/**
 * Keeps the first messages and the last, which says what came of it all.
 * @param {string[]} messages
 */
function abridged(messages) {
  const leftOut = messages.length - mostErrorsShown - 1;
  if (leftOut <= 0) return messages;
  return [...messages.slice(0, mostErrorsShown), `… and ${leftOut} more`, messages.at(-1)];
}

/** The place where one job at a time shows its progress, and then its outcome. */
export class JobPanel {
  element = el('div', { class: 'job stack', 'aria-live': 'polite' });

  /** @param {HTMLFieldSetElement} controls are disabled while a job runs */
  constructor(controls) {
    this.controls = controls;
  }

  /**
   * Returns whether the job succeeded.
   * @param {Job} job
   * @param {object} settings
   */
  async run(job, settings) {
    const focused = document.activeElement;
    const running = new RunningJob(job.title);
    fill(this.element, running.status, running.warnings);
    this.controls.disabled = true;
    this.element.scrollIntoView({ block: 'nearest' }); // In a narrow window it is below the controls.

    const { signal } = running;
    try {
      if (!job.ignoresText) await requireSaved();
      const result = await runJob(job.name, settings, { onEvent: (event) => running.show(event), signal });
      fill(this.element, job.describe?.(result), running.warnings);
      return true;
    } catch (error) {
      fill(this.element, signal.aborted ? notice('', 'Cancelled.') : errorNotice(error), running.warnings);
      return false;
    } finally {
      this.controls.disabled = false;
      this.element.firstElementChild?.scrollIntoView({ block: 'nearest' });
      restoreFocus(focused);
    }
  }
}

/** The stage, the bar, the Cancel button and the warnings of one run. */
class RunningJob {
  #stop = new AbortController();
  signal = this.#stop.signal;
  warnings = el('div', { class: 'stack' });

  /** @param {string} title */
  constructor(title) {
    this.title = title;
    this.label = el('span', { class: 'grow clip' }, `${title}…`);
    this.bar = el('progress', { 'aria-label': title });
    this.status = row(this.label, this.bar, button('Cancel', () => this.#stop.abort(), { type: 'button' }));
  }

  /** @param {JobEvent} event */
  show({ stage, done = 0, total, warning }) {
    if (warning) {
      this.warnings.append(notice('warning', warning));
      return;
    }

    this.label.textContent = `${this.title}: ${stage}…`;
    if (total) this.bar.value = done / total;
    else this.bar.removeAttribute('value');
  }
}

/**
 * Gives back the focus that a control lost by being disabled, unless the user has moved on.
 * @param {Element | null} control
 */
function restoreFocus(control) {
  const isLost = document.activeElement === document.body;
  if (isLost && control instanceof HTMLElement) control.focus({ preventScroll: true });
}
