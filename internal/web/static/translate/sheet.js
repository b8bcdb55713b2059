// A page of lines. The one editor moves to the current line.
import { el, fill } from '../dom.js';
import { Editor } from './editor.js';
import { chip, missingCodes, nodesOf, rawOf, trimmed } from './markup.js';
import { shownOf } from './store.js';

/** @typedef {import('./store.js').Entry} Entry */

/** @param {Entry} entry */
function badges(entry) {
  const { findings } = entry.line;
  const severity = findings.some((finding) => finding.severity === 'error') ? 'error' : 'warning';
  return [
    Boolean(entry.theirs || entry.error) && el('span', { class: 'badge error' }, 'not saved'),
    shownOf(entry).fuzzy && el('span', { class: 'badge warning' }, 'fuzzy'),
    findings.length > 0 && el('span', { class: `badge ${severity}`, title: findings.map((finding) => finding.message).join('\n') }, severity),
  ];
}

export class Sheet {
  /** @type {Map<Entry, {row: HTMLElement, who: HTMLElement, source: HTMLElement, target: HTMLElement}>} */
  #rows = new Map();
  /** @type {Entry | undefined} */
  current;
  element = el('div', { class: 'lines' });
  #codes = el('span', { class: 'codes' });
  #fuzzy = el('button', { class: 'quiet', title: 'Needs another look (Ctrl+Enter)', onclick: () => this.toggleFuzzy() }, 'Fuzzy');
  #tools = el('div', { class: 'tools', onmousedown: (event) => event.preventDefault() }, this.#codes,
    el('button', { class: 'quiet', title: 'Ctrl+D', onclick: () => this.copySource() }, 'Copy source'), this.#fuzzy);
  /** Once set, a save that only tidied the line breaks at the edges leaves the editor alone. */
  #typedHere = false;

  /**
   * @param {import('./store.js').Store} store
   * @param {import('./view.js').Languages} languages
   * @param {() => void} onSelect
   */
  constructor(store, languages, onSelect) {
    this.store = store;
    this.languages = languages;
    this.onSelect = onSelect;
    this.editor = new Editor(languages.target, languages.lineBreak, () => this.#edit(false));
  }

  get entries() {
    return [...this.#rows.keys()];
  }

  /**
   * @param {Entry[]} entries
   * @param {import('../dom.js').Child} [instead] shown if there are none
   */
  show(entries, instead) {
    this.select(undefined);
    this.#rows.clear();
    fill(this.element, entries.length === 0 && instead, entries.flatMap((entry, i) => {
      const who = el('div', { class: 'who' });
      const source = el('div', { class: 'source text', lang: this.languages.source });
      const target = el('div', { class: 'target' });
      const row = el('div', { class: 'line', onclick: () => this.#clicked(entry) }, who, source, target);
      this.#rows.set(entry, { row, who, source, target });
      this.redraw(entry);
      return [entry.line.script !== entries[i - 1]?.line.script && el('div', { class: 'path clip muted' }, entry.line.script), row];
    }));
    this.element.scrollTop = 0;
  }

  /** @param {Entry | undefined} entry */
  select(entry, focus = true) {
    if (entry !== this.current) {
      this.editor.element.blur(); // ends a composition, whose text belongs to the line being left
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
    if (!entry) return;
    this.#rows.get(entry)?.row.scrollIntoView({ block: 'nearest' });
    if (focus) this.editor.focus();
  }

  /** @param {Entry} entry */
  redraw(entry) {
    const parts = this.#rows.get(entry);
    if (!parts) return;
    const { line } = entry;
    const { tokens, fuzzy } = shownOf(entry);
    const { lineBreak, source, target } = this.languages;
    parts.row.ariaCurrent = entry === this.current ? 'true' : null;
    fill(parts.who, line.speaker ? el('strong', { class: 'clip', lang: source, title: line.speaker }, line.speaker) : el('span', { class: 'muted clip' }, line.kind), badges(entry));
    fill(parts.source, nodesOf(trimmed(line.source_tokens, line.source), lineBreak));
    if (entry !== this.current) {
      fill(parts.target, rawOf(tokens) ? el('div', { class: 'text', lang: target }, nodesOf(tokens, lineBreak)) : el('div', { class: 'text blank' }, 'Not translated'));
      return;
    }
    const bare = (/** @type {string} */ text) => (this.#typedHere ? text.replace(/^\n+|\n+$/g, '') : text);
    if (!this.editor.composing && bare(rawOf(tokens)) !== bare(this.editor.raw)) this.editor.load(tokens, entry);
    this.#fuzzy.ariaPressed = String(fuzzy);
    fill(this.#codes, this.#missing().map((code) => el('button', { 'aria-label': `Insert ${code.raw}`, title: 'Insert this missing code (Ctrl+I)', onclick: () => this.editor.insert([code]) }, '+', chip(code))));
  }

  insertCode() {
    const [code] = this.#missing();
    if (code) this.editor.insert([code]);
  }

  copySource() {
    if (this.current) this.editor.replaceAll(trimmed(this.current.line.source_tokens, this.current.line.source));
  }

  toggleFuzzy() {
    if (this.editor.raw) this.#edit(true);
  }

  #missing() {
    return missingCodes(this.current?.line.source_tokens ?? [], this.editor.tokens);
  }

  /** @param {Entry} entry */
  #clicked(entry) {
    const isSelectingText = getSelection()?.isCollapsed === false && !this.editor.element.contains(getSelection()?.anchorNode ?? null);
    if (!isSelectingText) this.select(entry);
  }

  /** @param {boolean} flipFuzzy */
  #edit(flipFuzzy) {
    if (!this.current) return;
    this.#typedHere = true;
    this.store.edit(this.current, { tokens: this.editor.tokens, fuzzy: shownOf(this.current).fuzzy !== flipFuzzy });
  }
}
