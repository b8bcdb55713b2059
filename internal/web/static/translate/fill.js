// Gives untranslated lines the translations that their sources have elsewhere.
import { post } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { requireSaved } from '../unsaved.js';
import { button, checkboxField, errorNotice, muted, notice, toast } from '../widgets.js';
import { dialogOf, listOf } from './dialog.js';
import { latest } from './timing.js';

/** @typedef {{lines: number, choices: {id: string, target: string, among: number}[]}} Filled */

export class FillDialog {
  #script = '';
  #onlyThisScript = el('input', { type: 'checkbox', onchange: () => this.#tryAgain() });
  #outcome = el('div', { class: 'stack', role: 'status' });
  #apply = button('Fill', () => this.#fill(), { class: 'primary' });
  element = dialogOf('Fill repeated lines', [
    el('p', {}, 'An untranslated line whose source is translated elsewhere gets that translation, as a draft.'),
    checkboxField('Only this script', this.#onlyThisScript),
    this.#outcome,
  ], this.#apply);

  #dryRun = latest((signal) => this.#preview(signal), (error) => fill(this.#outcome, errorNotice(error)));

  /** @param {() => void} onFilled */
  constructor(onFilled) {
    this.onFilled = onFilled;
  }

  /** @param {string} script is the one on show, if any */
  open(script) {
    this.#script = script;
    this.#onlyThisScript.disabled = !script;
    if (!script) this.#onlyThisScript.checked = false;

    this.#tryAgain();
    this.element.showModal();
  }

  #tryAgain() {
    this.#apply.disabled = true;
    fill(this.#outcome, muted('Looking for repeated lines…'));
    this.#dryRun();
  }

  /** @param {AbortSignal} signal */
  async #preview(signal) {
    const { lines, choices } = await this.#send(true, signal);
    if (signal.aborted) return;

    fill(this.#outcome,
      notice('', `This would fill ${count(lines, 'line')}.`),
      listOf(`${count(choices.length, 'line')} with several translations to choose from`,
        choices.map(({ id, target, among }) => `${id}: “${target.trimEnd()}”, out of ${among}`)));
    this.#apply.disabled = lines === 0;
  }

  async #fill() {
    this.#apply.disabled = true;
    try {
      const { lines } = await this.#send(false);
      this.element.close();
      toast(`Filled ${count(lines, 'line')}. See “Drafts”.`);
      this.onFilled();
    } catch (error) {
      fill(this.#outcome, errorNotice(error));
      this.#apply.disabled = false;
    }
  }

  /**
   * @param {boolean} dryRun
   * @param {AbortSignal} [signal]
   * @returns {Promise<Filled>}
   */
  async #send(dryRun, signal) {
    await requireSaved();
    return post('fill', { scripts: this.#onlyThisScript.checked ? [this.#script] : [], dry_run: dryRun }, { signal });
  }
}
