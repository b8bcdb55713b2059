// The lines that both the project and a sheet have changed, side by side, with a choice for each.
import { el, fill } from '../dom.js';
import { quietButton, row } from '../widgets.js';
import { appendSome } from './dialog.js';

/** @typedef {{id: string, source: string, ours: string, theirs: string}} Conflict */
/** @typedef {'ours' | 'theirs' | 'later'} Choice */

export class ConflictList {
  element = el('div', { class: 'stack' });
  /** @type {Map<Conflict, Choice>} It has all the conflicts, whether they are drawn yet or not. */
  #choices = new Map();

  /** @param {import('./view.js').Languages} languages */
  constructor(languages) {
    this.languages = languages;
  }

  /** @param {Conflict[]} conflicts */
  show(conflicts) {
    this.#choices = new Map(conflicts.map((conflict) => [conflict, 'later']));
    fill(this.element, conflicts.length > 0 && row(
      quietButton('Keep the project’s in all', () => this.#chooseAll('ours')),
      quietButton('Take the sheet’s in all', () => this.#chooseAll('theirs'))));
    appendSome(this.element, conflicts, (conflict) => this.#draw(conflict));
  }

  /** Returns the conflicts that are decided, by id. */
  settlements() {
    const decided = [...this.#choices].filter(([, choice]) => choice !== 'later');
    return Object.fromEntries(
      decided.map(([{ id, ours, theirs }, choice]) => [id, { ours, theirs, take_theirs: choice === 'theirs' }]));
  }

  /** @param {Choice} choice */
  #chooseAll(choice) {
    for (const conflict of this.#choices.keys()) this.#choices.set(conflict, choice);
    for (const radio of this.element.querySelectorAll('input')) radio.checked = radio.value === choice;
  }

  /** @param {Conflict} conflict */
  #draw(conflict) {
    const group = crypto.randomUUID();
    /** @param {Choice} choice */
    const radio = (choice) => el('input', {
      type: 'radio',
      name: group,
      value: choice,
      checked: this.#choices.get(conflict) === choice,
      onchange: () => this.#choices.set(conflict, choice),
    });
    /**
     * @param {'ours' | 'theirs'} whose
     * @param {string} label
     */
    const side = (whose, label) => el('label', { class: 'option' },
      el('strong', { class: 'row' }, radio(whose), label),
      el('span', { class: 'text', lang: this.languages.target }, conflict[whose].trimEnd()));

    return el('fieldset', { class: 'stack' },
      el('legend', { class: 'muted mono id' }, conflict.id),
      el('p', { class: 'text', lang: this.languages.source }, conflict.source.trimEnd()),
      el('div', { class: 'sides' }, side('ours', 'Keep the project’s'), side('theirs', 'Take the sheet’s')),
      el('label', { class: 'row' }, radio('later'), 'Decide later: the sheet’s text becomes a comment'));
  }
}
