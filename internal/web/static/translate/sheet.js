// A page of lines. The one editor moves to the current line.
import { el, fill } from '../dom.js';
import { badge, button, quietButton } from '../widgets.js';
import { Editor } from './editor.js';
import { chip, missingCodes, nodesOf, rawOf, translationText, trimmed } from './markup.js';
import { isStuck, shownOf } from './store.js';

/** @typedef {import('./store.js').Entry} Entry */
/** @typedef {import('./store.js').Line} Line */

export class Sheet {
  /** @type {Entry | undefined} */
  current;
  /** @type {Map<Entry, {row: HTMLElement, who: HTMLElement, source: HTMLElement, target: HTMLElement}>} */
  #rows = new Map();
  /** Once this is set, a save that only tidied the line breaks at the edges leaves the editor alone. */
  #typedHere = false;

  element = el('div', { class: 'lines' });
  #codes = el('span', { class: 'codes' });
  #fuzzy = quietButton('Fuzzy', () => this.toggleFuzzy(), { title: 'Needs another look (Ctrl+Enter)' });
  /** A click on a tool leaves the focus and the selection in the editor. */
  #tools = el('div', { class: 'tools', onmousedown: (event) => event.preventDefault() },
    this.#codes,
    quietButton('Copy source', () => this.copySource(), { title: 'Ctrl+D' }),
    this.#fuzzy);

  /**
   * @param {import('./store.js').Store} store
   * @param {import('./view.js').Languages} languages
   * @param {() => void} onSelect
   */
  constructor(store, languages, onSelect) {
    this.store = store;
    this.languages = languages;
    this.onSelect = onSelect;
    this.editor = new Editor(languages.target, languages.lineBreak, () => this.#edit({ flipFuzzy: false }));
  }

  get entries() {
    return [...this.#rows.keys()];
  }

  /**
   * @param {Entry[]} entries
   * @param {import('../dom.js').Child} [instead] is shown if there are none
   */
  show(entries, instead) {
    this.select(undefined);
    this.#rows.clear();

    const rows = entries.flatMap((entry, i) => {
      const { script } = entry.line;
      const startsScript = script !== entries[i - 1]?.line.script;
      return [startsScript && el('div', { class: 'path clip muted' }, script), this.#addRow(entry)];
    });
    fill(this.element, entries.length > 0 ? rows : instead);
    this.element.scrollTop = 0;
  }

  /** @param {Entry | undefined} entry */
  select(entry, focus = true) {
    if (entry !== this.current) this.#moveEditorTo(entry);
    if (!entry) return;

    this.#rows.get(entry)?.row.scrollIntoView({ block: 'nearest' });
    if (focus) this.editor.focus();
  }

  /** @param {Entry} entry */
  redraw(entry) {
    const parts = this.#rows.get(entry);
    if (!parts) return;

    parts.row.ariaCurrent = entry === this.current ? 'true' : null;
    fill(parts.who, this.#speaker(entry.line), badges(entry));
    fill(parts.source, nodesOf(sourceTokens(entry.line), this.languages.lineBreak));

    if (entry === this.current) this.#redrawEditor(entry);
    else fill(parts.target, this.#translation(entry));
  }

  insertCode() {
    const [code] = this.#missingCodes();
    if (code) this.editor.insert([code]);
  }

  copySource() {
    if (this.current) this.editor.replaceAll(sourceTokens(this.current.line));
  }

  toggleFuzzy() {
    if (this.editor.raw) this.#edit({ flipFuzzy: true });
  }

  /** @param {Entry} entry */
  #addRow(entry) {
    const who = el('div', { class: 'who' });
    const source = el('div', { class: 'source text', lang: this.languages.source });
    const target = el('div', { class: 'target' });
    const row = el('div', { class: 'line', onclick: () => this.#clicked(entry) }, who, source, target);

    this.#rows.set(entry, { row, who, source, target });
    this.redraw(entry);
    return row;
  }

  /** @param {Entry | undefined} entry */
  #moveEditorTo(entry) {
    // The blur ends a composition, whose text belongs to the line being left.
    this.editor.element.blur();
    this.editor.composing = false;

    const left = this.current;
    this.current = entry;
    this.#typedHere = false;
    this.store.flush();
    if (left) this.redraw(left);

    if (entry) {
      this.editor.load(shownOf(entry).tokens, entry);
      this.#rows.get(entry)?.target.replaceChildren(this.editor.element, this.#tools);
      this.redraw(entry);
    }
    this.onSelect();
  }

  /** @param {Line} line */
  #speaker({ speaker, kind }) {
    if (!speaker) return el('span', { class: 'muted clip' }, kind);
    return el('strong', { class: 'clip', lang: this.languages.source, title: speaker }, speaker);
  }

  /** @param {Entry} entry */
  #translation(entry) {
    const { tokens } = shownOf(entry);
    if (!rawOf(tokens)) return el('div', { class: 'text blank' }, 'Not translated');
    return translationText('div', tokens, this.languages);
  }

  /** @param {Entry} entry */
  #redrawEditor(entry) {
    const { tokens, fuzzy } = shownOf(entry);
    if (!this.editor.composing && !this.#editorHolds(rawOf(tokens))) this.editor.load(tokens, entry);

    this.#fuzzy.ariaPressed = String(fuzzy);
    fill(this.#codes, this.#missingCodes().map((code) => this.#codeButton(code)));
  }

  /** @param {string} raw */
  #editorHolds(raw) {
    if (!this.#typedHere) return raw === this.editor.raw;
    return withoutOuterBreaks(raw) === withoutOuterBreaks(this.editor.raw);
  }

  /** @param {import('./markup.js').Token} code */
  #codeButton(code) {
    return button(['+', chip(code)], () => this.editor.insert([code]), {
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
    if (!this.current) return;

    const { fuzzy } = shownOf(this.current);
    this.#typedHere = true;
    this.store.edit(this.current, { tokens: this.editor.tokens, fuzzy: flipFuzzy ? !fuzzy : fuzzy });
  }
}

/** @param {Entry} entry */
function badges(entry) {
  const { findings } = entry.line;
  const severity = findings.some((finding) => finding.severity === 'error') ? 'error' : 'warning';
  const messages = findings.map((finding) => finding.message).join('\n');
  return [
    isStuck(entry) && badge('error', 'not saved'),
    shownOf(entry).fuzzy && badge('warning', 'fuzzy'),
    findings.length > 0 && badge(severity, severity, messages),
  ];
}

/** @param {Line} line */
function sourceTokens(line) {
  return trimmed(line.source_tokens, line.source);
}

/** @param {string} text */
function withoutOuterBreaks(text) {
  return text.replace(/^\n+|\n+$/g, '');
}
