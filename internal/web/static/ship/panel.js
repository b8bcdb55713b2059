// Shows the latest job while it runs, and then what came of it.
import { el, fill } from '../dom.js';
import { cancelJob, startJob } from '../jobs.js';
import { remedyControls } from '../remedies.js';
import { requireSaved } from '../unsaved.js';
import { button, errorNotice, notice, row } from '../widgets.js';
import * as outcomes from './outcomes.js';

/** @typedef {import('../jobs.js').Job} Job */
/** @typedef {import('../jobs.js').JobRequest} JobRequest */
/** @typedef {import('../remedies.js').Actions} Actions */

/** @type {Record<string, {title: string, describe: (result: any, actions: Actions) => import('../dom.js').Child[]}>} */
const kinds = {
  init: { title: 'Reading the game', describe: outcomes.started },
  open: { title: 'Opening', describe: outcomes.opened },
  close: { title: 'Closing', describe: outcomes.closed },
  'add-language': { title: 'Adding the language', describe: outcomes.languageAdded },
  locate: { title: 'Reading the game', describe: outcomes.located },
  check: { title: 'Checking', describe: outcomes.checked },
  build: { title: 'Building', describe: outcomes.built },
  install: { title: 'Installing', describe: outcomes.installed },
  uninstall: { title: 'Uninstalling', describe: outcomes.uninstalled },
  patch: { title: 'Making the patch', describe: outcomes.patchMade },
  sync: { title: 'Syncing', describe: outcomes.synced },
};

const mostErrorsShown = 30;

export class JobPanel {
  element = el('div', { class: 'job stack', 'aria-live': 'polite' });

  #label = el('span', { class: 'grow clip' });
  #bar = el('progress', { 'aria-label': 'Progress of the job' });
  #status = row(this.#label, this.#bar, button('Cancel', () => this.#try(cancelJob), { type: 'button' }));
  #warnings = el('div', { class: 'stack' });
  /** @type {Element | null} The control that started the job, if that was in this tab. */
  #starter = null;

  /**
   * @param {HTMLFieldSetElement[]} controls are disabled while a job runs
   * @param {Actions} actions
   * @param {() => JobRequest} [onScreen] gives the settings that a job must not take from an earlier one
   */
  constructor(controls, actions, onScreen = () => ({})) {
    this.controls = controls;
    this.actions = actions;
    this.onScreen = onScreen;
  }

  /**
   * @param {string} name
   * @param {JobRequest} settings
   * @param {string} [language]
   */
  async run(name, settings, language) {
    this.#starter = document.activeElement;
    this.#disable(true);
    fill(this.#warnings);
    this.#showRunning(`${kinds[name].title}…`, 0, 0);
    this.element.scrollIntoView({ block: 'nearest' }); // In a narrow window it is below the controls.

    await this.#try(async () => {
      if (name !== 'uninstall') await requireSaved();
      await startJob(name, { ...settings, ...this.onScreen() }, language);
    });
  }

  /** @param {Job} job */
  show(job) {
    const kind = kinds[job.name];
    if (!kind) return;

    const warnings = job.warnings ?? [];
    fill(this.#warnings, warnings.map(({ warning, remedy }) =>
      notice('warning', warning, remedyControls([remedy], this.actions))));
    this.#disable(job.running);
    if (job.running) this.#showRunning(`${kind.title}: ${job.stage}…`, job.done, job.total);
    else if (job.cancelled) this.#showEnd(notice('', 'Cancelled.'));
    else if (job.errors) this.#showFailure(job, job.errors);
    else this.#showEnd(...kind.describe(job.result, this.actions));
  }

  /** @param {() => Promise<unknown>} step */
  async #try(step) {
    try {
      await step();
    } catch (error) {
      this.#disable(false);
      this.#showEnd(errorNotice(error));
    }
  }

  /** @param {boolean} disabled */
  #disable(disabled) {
    for (const fieldset of this.controls) fieldset.disabled = disabled;
  }

  /**
   * @param {string} text
   * @param {number} done
   * @param {number} total
   */
  #showRunning(text, done, total) {
    this.#label.textContent = text;
    if (total) this.#bar.value = done / total;
    else this.#bar.removeAttribute('value');

    // The Cancel button stays in its place, so that a click on it is not lost.
    if (this.#status.parentNode !== this.element) fill(this.element, this.#status, this.#warnings);
  }

  /**
   * @param {Job} job
   * @param {string[]} errors
   */
  #showFailure(job, errors) {
    /** @param {string} remedy */
    const accept = (remedy) => {
      const accepted = [...(job.request.accept ?? []), remedy];
      return this.run(job.name, { ...job.request, accept: accepted }, job.language);
    };

    const controls = remedyControls(job.remedies ?? [], { ...this.actions, accept });
    this.#showEnd(errorNotice(abridged(errors).join('\n')), controls);
  }

  /** @param {...import('../dom.js').Child} outcome */
  #showEnd(...outcome) {
    fill(this.element, outcome, this.#warnings);
    if (!this.#starter) return;

    this.element.querySelector('a.primary')?.scrollIntoView({ block: 'nearest' });
    this.element.firstElementChild?.scrollIntoView({ block: 'nearest' });
    restoreFocus(this.#starter);
    this.#starter = null;
  }
}

/**
 * Keeps the first messages and the last, which says what came of it all.
 * @param {string[]} messages
 */
export function abridged(messages) {
  const leftOut = messages.length - mostErrorsShown - 1;
  if (leftOut <= 0) return messages;
  return [...messages.slice(0, mostErrorsShown), `… and ${leftOut} more`, messages.at(-1)];
}

/**
 * Gives back the focus that a control lost by being disabled, unless the user has moved on.
 * @param {Element} control
 */
function restoreFocus(control) {
  const isLost = document.activeElement === document.body;
  if (isLost && control instanceof HTMLElement) control.focus({ preventScroll: true });
}
