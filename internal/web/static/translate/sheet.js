// A page of lines. The one editor moves to the current line.
import { el, fill } from '../dom.js';
import { button, quietButton } from '../widgets.js';
import { Editor } from './editor.js';
import { chip, missingCodes, rawOf } from './markup.js';
import { replaceAround, Row, sourceTokens } from './row.js';
import { shownOf } from './store.js';
import { TypeAhead } from './typeahead.js';

/** @typedef {import('./store.js').Entry} Entry */

export class Sheet {
  /** @type {Entry | undefined} */
  current;
  /** @type {Map<Entry, Row>} */
  #rows = new Map();
  /** @type {Row | undefined} This row holds the editor while a page is on its way. */
  #waitingRow;
  /** @type {HTMLElement | undefined} */
  #ending;
  /** @type {Promise<unknown> | undefined} Keys wait for this job on the current line. */
  #job;
  /** Once this is set, a save that only tidied the line breaks at the edges leaves the editor alone. */
  #typedHere = false;

  element = el('div', { class: 'lines' });
  #codes = el('span', { class: 'codes' });
  #fuzzy = quietButton('Draft', () => this.toggleFuzzy(), { title: 'Needs another look (Ctrl+Enter)' });
  #reviewed = quietButton('Reviewed', () => this.review(this.#reviewed.ariaPressed !== 'true'), {
    title: 'Approved as it stands (Ctrl+Shift+Enter)',
  });
  /** A click on a tool leaves the focus and the selection in the editor. */
  #tools = el('div', { class: 'tools', onmousedown: (event) => event.preventDefault() },
    this.#codes,
    quietButton('Copy source', () => this.copySource(), { title: 'Ctrl+D' }),
    this.#fuzzy,
    this.#reviewed);

  /**
   * @param {import('./store.js').Store} store
   * @param {import('./view.js').Languages} languages
   * @param {() => void} onSelect
   * @param {() => void} onTypeAhead is called when text starts or stops waiting for its line
   */
  constructor(store, languages, onSelect, onTypeAhead) {
    this.store = store;
    this.languages = languages;
    this.onSelect = onSelect;
    this.onTypeAhead = onTypeAhead;
    this.editor = new Editor(languages.target, languages.lineBreak, () => this.#edit({ flipFuzzy: false }));
    this.typeAhead = new TypeAhead(this.editor);

    // Some input methods start the next composition with the key that ends one, so this waits a turn.
    this.editor.element.addEventListener('compositionend', () => setTimeout(() => this.#playBack()));
  }

  get entries() {
    return [...this.#rows.keys()];
  }

  /** Leaves the current line for one that is on its way, and keeps what is typed until that has come. */
  expectLine() {
    const left = this.current && this.#rows.get(this.current)?.element;
    this.select(undefined);
    this.#stopWaiting();
    if (this.#rows.size === 0) return;

    for (const { element } of this.#rows.values()) element.inert = true;
    this.#waitingRow = new Row(this.languages);
    const { element: row, target } = this.#waitingRow;
    target.append(this.editor.element);
    if (left) left.after(row);
    else this.element.append(row);

    this.typeAhead.start();
    row.scrollIntoView({ block: 'nearest' });
    this.editor.focus();
  }

  /**
   * Keeps what is typed until a job on the current line is done.
   * @param {Promise<() => void>} job gives what to do before the keys that were kept
   */
  async waitFor(job) {
    this.typeAhead.start();
    this.#job = job;

    const first = await job;
    if (this.#job !== job) return;
    this.#job = undefined;
    this.typeAhead.putFirst(first);
    this.#playBack();
  }

  /**
   * @param {Entry[]} entries
   * @param {Entry} landing is the one to select
   * @param {boolean} focus
   */
  show(entries, landing, focus) {
    const kept = this.#waitingRow;
    if (!kept) this.select(undefined);
    this.#waitingRow = undefined;
    this.#rows.clear();

    const elements = entries.flatMap((entry, i) => {
      const row = (entry === landing && kept) || new Row(this.languages);
      row.element.addEventListener('click', () => this.#clicked(entry));
      row.draw(entry, row === kept);
      this.#rows.set(entry, row);

      const { script } = entry.line;
      const startsScript = script !== entries[i - 1]?.line.script;
      return startsScript ? [el('div', { class: 'path clip muted' }, script), row.element] : [row.element];
    });
    replaceAround(this.element, elements, kept?.element);
    this.element.scrollTop = 0;

    if (kept) {
      this.current = landing;
      kept.target.append(this.#tools);
      this.redraw(landing);
      this.onSelect();
    }
    this.select(landing, focus && !kept);
    this.#playBack();
  }

  /** @param {HTMLElement} message takes the place of the lines */
  showInstead(message) {
    this.select(undefined);
    this.#stopWaiting();
    this.#rows.clear();
    fill(this.element, message);
  }

  /**
   * Leaves the last line, so that what is typed next is not added to it.
   * @param {HTMLElement} ending says what comes after it
   */
  showEnding(ending) {
    this.select(undefined);
    this.#ending?.remove();
    this.#ending = ending;

    this.element.append(ending);
    ending.scrollIntoView({ block: 'nearest' });
    ending.focus({ preventScroll: true });
  }

  /** @param {Entry | undefined} entry */
  select(entry, focus = true) {
    if (entry !== this.current) this.#moveEditorTo(entry);
    if (!entry) return;

    this.#rows.get(entry)?.element.scrollIntoView({ block: 'nearest' });
    if (focus) this.editor.focus();
  }

  /** @param {Entry} entry */
  redraw(entry) {
    this.#rows.get(entry)?.draw(entry, entry === this.current);
    if (entry === this.current) this.#redrawEditor(entry);
  }

  insertCode() {
    const [code] = this.#missingCodes();
    if (code) this.editor.insertCode(code);
  }

  copySource() {
    if (this.current) this.editor.replaceAll(sourceTokens(this.current.line));
  }

  toggleFuzzy() {
    if (this.editor.raw) this.#edit({ flipFuzzy: true });
  }

  /** @param {boolean} approved */
  review(approved) {
    if (!this.current || !this.editor.raw || this.typeAhead.isWaiting) return;
    const mark = approved ? 'reviewed' : 'translated';
    this.store.edit(this.current, { tokens: this.editor.tokens, fuzzy: false, mark });
  }

  /** Gives the line what was typed ahead, unless the line, or an input method, is not ready. */
  #playBack() {
    const { current, editor, typeAhead } = this;
    if (!typeAhead.isWaiting || !current || editor.composing || this.#job) return;

    const steps = typeAhead.stop();
    editor.load(shownOf(current).tokens, current, current.line.line_break);
    this.redraw(current);

    // A step may start another wait, or leave the last line.
    while (steps.length > 0 && (this.current || typeAhead.isWaiting)) typeAhead.inTurn(steps.shift() ?? []);
    typeAhead.showStray(steps);
    this.onTypeAhead();
  }

  /** Gives up on the line that was expected. What was typed for it goes into no other. */
  #stopWaiting() {
    this.editor.element.blur();
    this.typeAhead.showStray(this.typeAhead.stop());
    this.#waitingRow?.element.remove();
    this.#waitingRow = undefined;
    this.#job = undefined;
    this.onTypeAhead();
  }

  /** @param {Entry | undefined} entry */
  #moveEditorTo(entry) {
    // The blur ends a composition, whose text belongs to the line being left.
    this.editor.element.blur();
    this.editor.composing = false;
    this.#playBack();
    this.#stopWaiting();
    this.#ending?.remove();

    const left = this.current;
    this.current = entry;
    this.#typedHere = false;
    this.store.flush();
    if (left) this.redraw(left);

    if (entry) {
      this.editor.load(shownOf(entry).tokens, entry, entry.line.line_break);
      this.#rows.get(entry)?.target.replaceChildren(this.editor.element, this.#tools);
      this.redraw(entry);
    }
    this.onSelect();
  }

  /** @param {Entry} entry */
  #redrawEditor(entry) {
    const { tokens, fuzzy } = shownOf(entry);
    const isInUse = this.editor.composing || this.typeAhead.isWaiting;
    if (!isInUse && !this.#editorHolds(rawOf(tokens))) this.editor.load(tokens, entry, entry.line.line_break);

    this.#fuzzy.ariaPressed = String(fuzzy);
    const isReviewed = entry.unsaved ? entry.unsaved.mark === 'reviewed' : entry.line.reviewed === true;
    this.#reviewed.ariaPressed = String(isReviewed);
    fill(this.#codes, this.#missingCodes().map((code) => this.#codeButton(code)));
  }

  /** @param {string} raw */
  #editorHolds(raw) {
    if (!this.#typedHere) return raw === this.editor.raw;
    return withoutOuterBreaks(raw) === withoutOuterBreaks(this.editor.raw);
  }

  /** @param {import('./markup.js').Token} code */
  #codeButton(code) {
    return button(['+', chip(code)], () => this.typeAhead.inTurn(() => this.editor.insertCode(code)), {
      'aria-label': `Insert ${code.raw}`,
      title: 'Insert this missing code (Ctrl+I)',
    });
  }

  #missingCodes() {
    return missingCodes(this.current?.line.source_tokens ?? [], this.editor.tokens);
  }

  /**
   * Selects a line, unless the click ended a drag over text that the user may want to copy.
   * @param {Entry} entry
   */
  #clicked(entry) {
    const selection = getSelection();
    const isSelectingText = selection && !selection.isCollapsed && !this.editor.element.contains(selection.anchorNode);
    if (!isSelectingText) this.select(entry);
  }

  /**
   * Hands the editor's text to the store.
   * @param {{flipFuzzy: boolean}} options
   */
  #edit({ flipFuzzy }) {
    if (this.typeAhead.isWaiting) this.onTypeAhead();
    if (!this.current || this.typeAhead.isWaiting) return;

    const { fuzzy } = shownOf(this.current);
    this.#typedHere = true;
    this.store.edit(this.current, { tokens: this.editor.tokens, fuzzy: flipFuzzy ? !fuzzy : fuzzy });
  }
}

/** @param {string} text */
function withoutOuterBreaks(text) {
  return text.replace(/^\n+|\n+$/g, '');
}
