// Find and replace, with each change shown before it is made.
import { get, post } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import {
  badge, button, checkboxField, errorNotice, field, messageOf, notice, quietButton, row, toast,
} from '../widgets.js';
import { appendSome } from './dialog.js';
import { unreadableNotice } from './scripts.js';
import { latest } from './timing.js';

/** @typedef {import('./query.js').LineKey} LineKey */
/** @typedef {LineKey & {target: string, base: string}} Edit */
/** @typedef {{edit: Edit, before: string, fails: boolean}} Change */
/** @typedef {{changes: Change[], in_codes: LineKey[], unreadable: string[]}} Plan */

const title = 'Replace in translations';
const previewDelay = 200;

/** @type {Plan} */
const noPlan = { changes: [], in_codes: [], unreadable: [] };

export class ReplaceDialog {
  #script = '';
  /** @type {Change[]} These are all on offer, whether they are drawn yet or not. */
  #offers = [];
  /** Each line is ticked or not as this says, unless it is among the exceptions. Both outlive a preview. */
  #tickedByDefault = true;
  /** @type {Set<string>} */
  #exceptions = new Set();

  #find = el('input');
  #replacement = el('input');
  #matchCase = el('input', { type: 'checkbox' });
  #wholeWord = el('input', { type: 'checkbox' });
  #onlyThisScript = el('input', { type: 'checkbox' });
  #changes = el('div', { class: 'changes' });
  #apply = button('', () => this.#replace(), { class: 'primary' });
  element = el('dialog', { class: 'replace', 'aria-label': title });
  undoButton = button('Undo replace', () => this.#undo(), { hidden: true });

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
    for (const input of [this.#find, this.#replacement, this.#matchCase, this.#wholeWord, this.#onlyThisScript]) {
      input.addEventListener('input', () => this.#previewAgain());
    }

    this.element.append(el('div', { class: 'stack' },
      el('h2', {}, title),
      el('div', { class: 'sides' }, field('Find', this.#find), field('Replace with', this.#replacement)),
      row(
        checkboxField('Match case', this.#matchCase),
        checkboxField('Whole word', this.#wholeWord),
        checkboxField('Only this script', this.#onlyThisScript)),
      this.#changes,
      row(
        quietButton('Tick all', () => this.#tickAll(true)),
        quietButton('Untick all', () => this.#tickAll(false)),
        el('span', { class: 'grow' }),
        button('Cancel', () => this.element.close()),
        this.#apply)));
    this.#offerUndo();
  }

  /** @param {import('./query.js').Query} query */
  open({ script, search }) {
    this.#script = script;
    this.#onlyThisScript.disabled = !script;
    if (!script) this.#onlyThisScript.checked = false;
    if (search) this.#find.value = search;

    this.#tickAll(true);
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
      whole_word: this.#wholeWord.checked,
    };
    /** @type {Plan} */
    const plan = query.find ? await post('replace/plan', query, { signal }) : noPlan;
    if (signal.aborted) return;

    this.#offers = plan.changes;
    fill(this.#changes, this.#remarks(plan));
    appendSome(this.#changes, plan.changes, (change) => offerRow(change, this.#tickBox(change.edit.id), this.lang));
    this.#changes.scrollTop = 0;
    this.#countTicked();
  }

  /**
   * Returns what needs saying above the changes.
   * @param {Plan} plan
   */
  #remarks({ changes, in_codes: inCodes, unreadable }) {
    if (!this.#find.value) {
      return [el('p', { class: 'muted' }, 'Each change is shown here first. Codes are left alone.')];
    }

    const scope = this.#onlyThisScript.checked ? ' in this script' : '';
    return [
      unreadableNotice(unreadable),
      inCodes.length > 0 && notice('warning',
        `Codes are left alone, and so ${count(inCodes.length, 'line')} will not change, such as ${inCodes[0].id}.`),
      changes.length === 0 && el('p', { class: 'muted' }, `No translation${scope} would change.`),
    ];
  }

  /** @param {string} id */
  #isTicked(id) {
    return this.#tickedByDefault !== this.#exceptions.has(id);
  }

  /** @param {string} id */
  #tickBox(id) {
    const onchange = () => {
      if (!this.#exceptions.delete(id)) this.#exceptions.add(id);
      this.#countTicked();
    };
    return el('input', { type: 'checkbox', checked: this.#isTicked(id), onchange });
  }

  /** @param {boolean} ticked */
  #tickAll(ticked) {
    this.#tickedByDefault = ticked;
    this.#exceptions.clear();
    for (const box of this.#changes.querySelectorAll('input')) box.checked = ticked;
    this.#countTicked();
  }

  #tickedChanges() {
    return this.#offers.filter(({ edit }) => this.#isTicked(edit.id));
  }

  #countTicked() {
    const ticked = this.#tickedChanges().length;
    this.#apply.textContent = `Replace in ${count(ticked, 'line')}`;
    this.#apply.disabled = ticked === 0;
  }

  async #replace() {
    const changes = this.#tickedChanges();
    this.#offers = [];
    this.#apply.disabled = true;

    try {
      const conflicts = await this.store.saveAll(changes.map(({ edit }) => edit));
      if (conflicts.length > 0) {
        throw new Error(`Nothing was replaced: ${count(conflicts.length, 'line')} changed on disk since this preview.`);
      }

      this.undoButton.hidden = false;

      this.element.close();
      toast(`Replaced in ${count(changes.length, 'line')}.`);
      this.onReplaced();
    } catch (error) {
      fill(this.#changes, errorNotice(error), button('Preview again', () => this.#previewAgain()));
    }
  }

  /** Takes back the latest replacement, in the lines that have not been edited since. */
  async #undo() {
    this.undoButton.disabled = true;

    try {
      await this.store.flush();
      /** @type {{lines: number, edited: string[]}} */
      const { lines, edited } = await post('replace/undo', {});
      toast(`Undone in ${count(lines, 'line')}.`);
      if (edited.length > 0) {
        toast(`Left alone: ${count(edited.length, 'line')} edited since, such as ${edited[0]}.`, 'warning');
      }
      this.onReplaced();
    } catch (error) {
      toast(messageOf(error), 'error');
    }

    this.undoButton.disabled = false;
    await this.#offerUndo();
  }

  /** The project keeps the replacements, so there may be some from before this page. */
  async #offerUndo() {
    this.undoButton.hidden = (await get('replace/undo').catch(() => 0)) === 0;
  }
}

/**
 * @param {Change} change
 * @param {HTMLInputElement} tick
 * @param {string} lang
 */
function offerRow(change, tick, lang) {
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
