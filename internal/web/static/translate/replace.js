// Find and replace, with each change shown before it is made.
import { post } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { badge, button, checkboxField, errorNotice, field, row, toast } from '../widgets.js';
import { latest } from './timing.js';

/** @typedef {{edit: {id: string, target: string}, before: string, fails: boolean}} Change */
/** @typedef {{change: Change, tick: HTMLInputElement}} Offer */

const title = 'Replace in translations';
const mostShown = 1000;
const previewDelay = 200;

export class ReplaceDialog {
  #script = '';
  /** @type {Offer[]} */
  #offers = [];

  #find = el('input');
  #replacement = el('input');
  #matchCase = el('input', { type: 'checkbox' });
  #onlyThisScript = el('input', { type: 'checkbox' });
  #changes = el('div', { class: 'changes', onchange: () => this.#countTicked() });
  #apply = button('', () => this.#replace(), { class: 'primary' });
  element = el('dialog', { class: 'replace', 'aria-label': title });

  #preview = latest((signal) => this.#fetchChanges(signal), (error) => fill(this.#changes, errorNotice(error)));

  /**
   * @param {import('./store.js').Store} store
   * @param {string} lang
   * @param {() => void} onReplaced
   */
  constructor(store, lang, onReplaced) {
    this.store = store;
    this.lang = lang;
    this.onReplaced = onReplaced;

    this.#find.lang = lang;
    this.#replacement.lang = lang;
    for (const input of [this.#find, this.#replacement, this.#matchCase, this.#onlyThisScript]) {
      input.addEventListener('input', () => this.#previewAgain());
    }

    this.element.append(el('div', { class: 'stack' },
      el('h2', {}, title),
      el('div', { class: 'sides' }, field('Find', this.#find), field('Replace with', this.#replacement)),
      row(checkboxField('Match case', this.#matchCase), checkboxField('Only this script', this.#onlyThisScript)),
      this.#changes,
      row(el('span', { class: 'grow' }), button('Cancel', () => this.element.close()), this.#apply)));
  }

  /** @param {import('./query.js').Query} query */
  open({ script, search }) {
    this.#script = script;
    this.#onlyThisScript.disabled = !script;
    if (!script) this.#onlyThisScript.checked = false;
    if (search) this.#find.value = search;

    this.element.showModal();
    this.#find.select();
    this.#previewAgain();
  }

  /** Withdraws the old offers at once, so that they cannot be applied while the new ones are on their way. */
  #previewAgain() {
    this.#offers = [];
    this.#countTicked();
    this.#preview(previewDelay);
  }

  /** @param {AbortSignal} signal */
  async #fetchChanges(signal) {
    await this.store.flush();

    const query = {
      script: this.#onlyThisScript.checked ? this.#script : '',
      find: this.#find.value,
      with: this.#replacement.value,
      match_case: this.#matchCase.checked,
    };
    /** @type {Change[]} */
    const found = query.find ? await post('replace', query, { signal }) : [];
    if (signal.aborted) return;

    this.#offers = found.slice(0, mostShown).map((change) => ({
      change,
      tick: el('input', { type: 'checkbox', checked: true }),
    }));
    fill(this.#changes, this.#remark(found.length), this.#offers.map((offer) => offerRow(offer, this.lang)));
    this.#countTicked();
  }

  /**
   * Returns what needs saying above the changes, if anything does.
   * @param {number} found
   */
  #remark(found) {
    if (found > mostShown) {
      const text = `These are the first ${mostShown} of ${found}. Replace again for the rest.`;
      return el('p', { class: 'notice warning' }, text);
    }
    if (found > 0) return null;
    if (this.#find.value) return el('p', { class: 'muted' }, 'No translation would change.');
    return el('p', { class: 'muted' }, 'Each change is shown here first. Codes are left alone.');
  }

  #tickedEdits() {
    return this.#offers.filter(({ tick }) => tick.checked).map(({ change }) => change.edit);
  }

  #countTicked() {
    const ticked = this.#tickedEdits().length;
    this.#apply.textContent = `Replace in ${count(ticked, 'line')}`;
    this.#apply.disabled = ticked === 0;
  }

  async #replace() {
    const edits = this.#tickedEdits();
    this.#apply.disabled = true;

    try {
      const { conflicts } = await this.store.saveAll(edits);
      if (conflicts.length > 0) {
        throw new Error(`Nothing was replaced: ${count(conflicts.length, 'line')} changed on disk since this preview.`);
      }

      this.element.close();
      toast(`Replaced in ${count(edits.length, 'line')}.`);
      this.onReplaced();
    } catch (error) {
      fill(this.#changes, errorNotice(error), button('Preview again', () => this.#previewAgain()));
    }
  }
}

/**
 * @param {Offer} offer
 * @param {string} lang
 */
function offerRow({ change, tick }, lang) {
  const { edit, before, fails } = change;
  return el('label', { class: 'change', lang },
    tick,
    el('small', { class: 'muted' }, edit.id, ' ', fails && badge('error', 'would fail the check')),
    markDifference('del', before, edit.target),
    markDifference('ins', edit.target, before));
}

/**
 * Shows a text, and marks the stretch of it that differs from another.
 * @param {'del' | 'ins'} tag
 * @param {string} text
 * @param {string} other
 */
function markDifference(tag, text, other) {
  const parts = wordsAndSigns(text);
  const otherParts = wordsAndSigns(other);
  const shorter = Math.min(parts.length, otherParts.length);

  let sameAtStart = 0;
  while (sameAtStart < shorter && parts[sameAtStart] === otherParts[sameAtStart]) sameAtStart++;
  let sameAtEnd = 0;
  while (sameAtStart + sameAtEnd < shorter && parts.at(-1 - sameAtEnd) === otherParts.at(-1 - sameAtEnd)) sameAtEnd++;

  const end = parts.length - sameAtEnd;
  return el('span', { class: 'text' },
    parts.slice(0, sameAtStart).join(''),
    el(tag, {}, parts.slice(sameAtStart, end).join('')),
    parts.slice(end).join(''));
}

/**
 * Splits a text into Latin words and single other characters, so that a mark never starts inside a word.
 * @param {string} text
 */
function wordsAndSigns(text) {
  return text.trimEnd().split(/([^A-Za-zÀ-ɏ])/u);
}
