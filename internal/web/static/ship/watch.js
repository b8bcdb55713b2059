// The switch that installs after each save, and what came of the last time.
import { chosenLanguage, get } from '../api.js';
import { el, fill } from '../dom.js';
import { checkboxField, errorNotice, muted, notice } from '../widgets.js';
import { installed } from './outcomes.js';
import { abridged } from './panel.js';

/**
 * @typedef {Parameters<typeof installed>[0] & {errors: string[] | null, warnings: {warning: string}[] | null,
 *   removed: boolean, ended: string, seconds: number}} Round
 */
/** @typedef {{on: boolean, language: string, rounds: number, last: Round | null}} Watch */

const lookMilliseconds = 500;

export class WatchSwitch {
  input = el('input', { type: 'checkbox', name: 'watch' });
  outcome = el('div', { class: 'watch stack', 'aria-live': 'polite' });
  element = el('div', { class: 'stack' },
    checkboxField('Install after each save', this.input),
    muted('It keeps the settings that it was switched on with. Uninstall switches it off.'));

  #shown = '';
  /** The requests take turns, so that no old answer follows a newer one. */
  #turn = Promise.resolve();
  #switching = 0;

  /**
   * @param {() => import('../jobs.js').JobRequest} settings
   * @param {() => unknown} onRound is called when the game may have changed
   */
  constructor(settings, onRound) {
    this.onRound = onRound;
    this.input.addEventListener('change', () => {
      this.#switch(this.input.checked ? { method: 'PUT', body: JSON.stringify(settings()) } : { method: 'DELETE' });
    });
    this.#look();
  }

  /** @param {RequestInit} how */
  #switch(how) {
    this.#switching++;
    this.#turn = this.#turn.then(async () => {
      try {
        this.#show(await get('watch', {}, how).finally(() => this.#switching--));
      } catch (error) {
        this.input.checked = false;
        fill(this.outcome, errorNotice(error));
      }
    });
  }

  #look() {
    this.#turn = this.#turn.then(async () => {
      // The page tells elsewhere of a server that does not answer.
      const watch = this.element.checkVisibility() && await get('watch').catch(() => null);
      if (watch) this.#show(watch);
      setTimeout(() => this.#look(), lookMilliseconds);
    });
  }

  /** @param {Watch} watch */
  #show(watch) {
    if (this.#switching > 0) return;
    this.input.checked = watch.on;

    const key = `${watch.on} ${watch.rounds}`;
    if (key === this.#shown) return;
    this.#shown = key;

    fill(this.outcome,
      watch.on && watch.language !== chosenLanguage && notice('warning', `It installs ${watch.language}.`),
      watch.last ? describe(watch.last) : watch.on && muted('Installing…'));
    if (watch.last) this.onRound();
  }
}

/** @param {Round} round */
function describe(round) {
  const time = new Date(round.ended).toLocaleTimeString();
  const warnings = (round.warnings ?? []).map(({ warning }) => notice('warning', warning));
  if (round.errors) {
    return [muted(`Not installed at ${time}:`), errorNotice(abridged(round.errors).join('\n')), ...warnings];
  }

  const outcome = round.removed ? [notice('good', 'Uninstalled: nothing differs from the game.')] : installed(round);
  return [muted(`At ${time}, in ${round.seconds.toFixed(2)} s:`), ...outcome, ...warnings];
}
