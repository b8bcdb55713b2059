// Says how saving stands, and shows each text that could not be saved.
import { markUnsaved } from '../bar.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { markStuck } from '../unsaved.js';
import { button, quietButton, row } from '../widgets.js';
import { translationText } from './markup.js';
import { isStuck, shownOf, translationOf } from './store.js';

/** @typedef {import('./store.js').Entry} Entry */
/** @typedef {import('./store.js').Line} Line */

export class SavingState {
  badge = el('span', { role: 'status' });
  troubles = el('div', { class: 'troubles' });
  /** @type {unknown[]} The troubles on show were drawn from these. */
  #drawnFrom = [];

  /**
   * @param {import('./store.js').Store} store
   * @param {import('./typeahead.js').TypeAhead} typeAhead
   * @param {import('./view.js').Languages} languages
   * @param {{goTo: (line: Line) => void, onChosen: () => void, onSettled: () => void}} handlers
   */
  constructor(store, typeAhead, languages, handlers) {
    this.store = store;
    this.typeAhead = typeAhead;
    this.languages = languages;
    this.handlers = handlers;
    this.update();
  }

  update() {
    const stuck = [...this.store.unsaved].filter(isStuck);
    markStuck(stuck.length > 0);
    markUnsaved(stuck.length > 0);

    if (stuck.length > 0) this.#setBadge('error', `${count(stuck.length, 'line')} not saved`);
    else if (this.store.unsaved.size > 0 || this.typeAhead.holdsInput) this.#setBadge('', 'Saving…');
    else this.#setBadge('good', 'Saved');

    this.#drawTroubles(stuck);
  }

  focusFirstTrouble() {
    this.troubles.querySelector('button')?.focus();
  }

  /**
   * @param {import('../widgets.js').Tone} tone
   * @param {string} text
   */
  #setBadge(tone, text) {
    this.badge.className = `save-state badge ${tone}`;
    // A screen reader would say the same text again.
    if (this.badge.textContent !== text) this.badge.textContent = text;
  }

  /**
   * Draws only after a change, since a retry must not take the focus away.
   * @param {Entry[]} stuck
   */
  #drawTroubles(stuck) {
    const parts = stuck.flatMap((entry) => [entry.unsaved, entry.theirs, entry.error]);
    if (parts.length === this.#drawnFrom.length && parts.every((part, i) => part === this.#drawnFrom[i])) return;

    this.#drawnFrom = parts;
    const troubles = stuck.map((entry) => (entry.theirs ? this.#conflict(entry, entry.theirs) : this.#failure(entry)));
    fill(this.troubles, troubles);
  }

  /**
   * @param {Entry} entry
   * @param {Line} theirs
   */
  #conflict(entry, theirs) {
    const theirSource = el('span', { lang: this.languages.source }, theirs.source);
    return el('div', { class: 'trouble conflict' },
      this.#heading('This line changed on disk', entry),
      theirs.source !== entry.line.source && el('p', {}, 'Its source is now: ', theirSource),
      el('div', { class: 'sides' },
        this.#side(entry, 'mine', shownOf(entry)),
        this.#side(entry, 'theirs', translationOf(theirs))),
      el('p', { class: 'muted' }, '“Note” keeps the other text as a comment on the line.'));
  }

  /**
   * @param {Entry} entry
   * @param {'mine' | 'theirs'} whose
   * @param {import('./store.js').Translation} translation
   */
  #side(entry, whose, translation) {
    const other = whose === 'mine' ? 'theirs' : 'mine';
    return el('div', { class: 'side' },
      el('h3', {}, whose === 'mine' ? 'Mine' : 'Theirs, in the file', translation.fuzzy && ' (draft)'),
      translationText('div', translation.tokens, this.languages),
      row(
        this.#settleButton(`Keep ${whose}`, () => this.store.resolve(entry, whose, false)),
        this.#settleButton(`Keep ${whose}, note ${other}`, () => this.store.resolve(entry, whose, true))));
  }

  /** @param {Entry} entry */
  #failure(entry) {
    const text = translationText('div', shownOf(entry).tokens, this.languages);
    text.classList.add('side');

    return el('div', { class: 'trouble failed' },
      this.#heading('This line is not saved', entry),
      el('p', {}, entry.error),
      text,
      row(
        el('span', { class: 'grow muted' }, 'Your text is kept, also for vnkit’s next start. Saving is tried again.'),
        this.#settleButton('Retry now', () => this.store.flush()),
        this.#settleButton('Discard my text', () => this.store.discard(entry))));
  }

  /**
   * @param {string} title
   * @param {Entry} entry
   */
  #heading(title, entry) {
    return row(
      el('strong', {}, title),
      el('span', { class: 'grow clip muted mono' }, entry.line.id),
      quietButton('Go to line', () => this.handlers.goTo(entry.line)));
  }

  /**
   * @param {string} label
   * @param {() => unknown} settle
   */
  #settleButton(label, settle) {
    return button(label, async () => {
      this.handlers.onChosen();
      await settle();
      this.handlers.onSettled();
    });
  }
}
