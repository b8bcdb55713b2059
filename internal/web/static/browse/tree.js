// The list of entries. Only the rows in sight are in the page.
import { el, fill } from '../dom.js';
import { clamp, size } from '../numbers.js';
import { badge } from '../widgets.js';
import { icon } from './icons.js';
import { ancestors, fold } from './model.js';

/** @typedef {import('./model.js').Entry} Entry */

const rowHeight = 26;
const spareRows = 8;

export class Tree {
  /** @type {Entry | undefined} */
  selected;
  /** @type {Entry[]} */
  #rows = [];
  /** These are paths, which outlast a reload of the model. */
  #opened = new Set(['']);
  /** @type {{kept: Set<Entry>, closed: Set<string>} | undefined} All that a filter keeps starts out open. */
  #filter;

  #canvas = el('div', { class: 'rows', role: 'none' });
  element = el('div', { class: 'tree', role: 'tree', tabindex: 0, 'aria-label': 'Files' }, this.#canvas);

  /**
   * @param {import('./model.js').Model} model
   * @param {(entry: Entry, clicked?: boolean) => void} onSelect
   */
  constructor(model, onSelect) {
    this.model = model;
    this.onSelect = onSelect;
    this.element.addEventListener('scroll', () => this.#draw());
    this.element.addEventListener('keydown', (event) => this.#pressed(event));
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** What is open, and how far the list is scrolled. */
  get place() {
    return { opened: [...this.#opened], scroll: this.element.scrollTop };
  }

  set place({ opened, scroll }) {
    this.#opened = new Set(opened);
    this.#listRows();
    this.element.scrollTop = scroll;
  }

  /**
   * Lists only the given entries, or all if none are given.
   * @param {Set<Entry> | undefined} kept
   */
  keepOnly(kept) {
    this.#filter = kept && { kept, closed: new Set() };
    this.#listRows();
  }

  /** @param {Entry} entry */
  isFilteredOut(entry) {
    return this.#filter !== undefined && !this.#filter.kept.has(entry);
  }

  /** @param {Entry} entry */
  open(entry) {
    if (this.#filter) this.#filter.closed.delete(entry.path);
    else this.#opened.add(entry.path);
  }

  /**
   * Selects an entry and brings it into sight.
   * @param {Entry} entry
   */
  reveal(entry) {
    this.selected = entry;
    for (const above of ancestors(entry)) this.open(above);
    this.#listRows();

    const top = this.#rows.indexOf(entry) * rowHeight;
    if (top >= 0) {
      const leastScroll = top + rowHeight - this.element.clientHeight;
      this.element.scrollTop = Math.min(top, Math.max(this.element.scrollTop, leastScroll));
    }
    this.#draw();
  }

  /** @param {Entry} entry */
  #isOpen(entry) {
    return this.#filter ? !this.#filter.closed.has(entry.path) : this.#opened.has(entry.path);
  }

  /** @param {Entry} entry */
  #toggle(entry) {
    if (!this.#isOpen(entry)) this.open(entry);
    else if (this.#filter) this.#filter.closed.add(entry.path);
    else this.#opened.delete(entry.path);

    this.#listRows();
  }

  #listRows() {
    const [root] = this.model.entries;
    this.#rows = [];
    if (root) this.#addRows(root);

    this.#canvas.style.height = `${this.#rows.length * rowHeight}px`;
    this.#draw();
  }

  /** @param {Entry} entry */
  #addRows(entry) {
    if (this.isFilteredOut(entry)) return;

    this.#rows.push(entry);
    if (!this.#isOpen(entry)) return;
    for (const child of entry.children) this.#addRows(child);
  }

  #draw() {
    const first = Math.max(Math.floor(this.element.scrollTop / rowHeight) - spareRows, 0);
    const end = first + Math.ceil(this.element.clientHeight / rowHeight) + 2 * spareRows;
    fill(this.#canvas, this.#rows.slice(first, end).map((entry, i) => this.#row(entry, first + i)));

    const active = this.#canvas.querySelector('[aria-selected="true"]');
    if (active) this.element.setAttribute('aria-activedescendant', active.id);
    else this.element.removeAttribute('aria-activedescendant');
  }

  /**
   * @param {Entry} entry
   * @param {number} index
   */
  #row(entry, index) {
    const attributes = {
      id: `entry-${index}`,
      role: 'treeitem',
      title: entry.path,
      'data-path': entry.path,
      'aria-level': entry.depth + 1,
      'aria-posinset': entry.position,
      'aria-setsize': entry.parent?.children.length ?? 1,
      'aria-selected': String(entry === this.selected),
      'aria-expanded': entry.children.length > 0 && String(this.#isOpen(entry)),
    };
    const row = el('div', attributes,
      icon('twisty'),
      icon(entry.kind),
      el('span', { class: 'name grow clip' }, entry.name),
      entry.damage && badge('error', 'damaged'),
      entry.overridden_by && badge('', 'overridden', `The game takes ${entry.overridden_by} first`),
      entry.overrides && badge('', 'in use', 'The game takes this copy, and not those in other archives'),
      this.model.assets.has(entry.path) && badge('good', 'replaced'),
      this.model.touched.has(entry) && el('span', { class: 'dot', role: 'img', 'aria-label': 'holds replaced files' }),
      el('span', { class: 'size' }, size(entry.size)));
    row.addEventListener('click', (event) => this.#clicked(entry, event));

    row.style.top = `${index * rowHeight}px`;
    row.style.height = `${rowHeight}px`;
    row.style.setProperty('--depth', String(entry.depth));
    return row;
  }

  /**
   * @param {Entry} entry
   * @param {MouseEvent} event
   */
  #clicked(entry, { target, detail }) {
    if (detail > 1) return; // The second half of a double click would undo the first.

    const hasChildren = entry.children.length > 0;
    if (hasChildren && target instanceof Element && target.closest('.is-twisty')) {
      this.#toggle(entry);
      return;
    }

    // The first click on an open folder only selects it, and the second closes it.
    if (hasChildren && (entry === this.selected || !this.#isOpen(entry))) this.#toggle(entry);
    this.onSelect(entry, true);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;

    const at = this.selected ? this.#rows.indexOf(this.selected) : -1;
    const rowsInPage = Math.floor(this.element.clientHeight / rowHeight) - 1;
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowDown: () => this.#selectRow(at + 1),
      ArrowUp: () => this.#selectRow(at - 1),
      PageDown: () => this.#selectRow(at + rowsInPage),
      PageUp: () => this.#selectRow(at - rowsInPage),
      Home: () => this.#selectRow(0),
      End: () => this.#selectRow(Infinity),
      Enter: () => this.#toggleRow(at),
      ArrowRight: () => this.#stepIn(at),
      ArrowLeft: () => this.#stepOut(at),
    };

    const action = actions[event.key];
    if (action) {
      event.preventDefault();
      action();
    } else if (/^[\p{L}\p{N}]$/u.test(event.key)) {
      this.#selectByInitial(event.key, at);
    }
  }

  /** @param {number} index */
  #selectRow(index) {
    const entry = this.#rows[clamp(index, 0, this.#rows.length - 1)];
    if (entry) this.onSelect(entry);
  }

  /** @param {number} index */
  #toggleRow(index) {
    const entry = this.#rows[index];
    if (entry?.children.length) this.#toggle(entry);
  }

  /** @param {number} index */
  #stepIn(index) {
    const entry = this.#rows[index];
    if (!entry?.children.length) return;

    if (this.#isOpen(entry)) this.#selectRow(index + 1);
    else this.#toggle(entry);
  }

  /** @param {number} index */
  #stepOut(index) {
    const entry = this.#rows[index];
    if (!entry) return;

    if (entry.children.length > 0 && this.#isOpen(entry)) this.#toggle(entry);
    else if (entry.parent) this.onSelect(entry.parent);
  }

  /**
   * Selects the next row whose name starts with a letter, going round at the end.
   * @param {string} letter
   * @param {number} after
   */
  #selectByInitial(letter, after) {
    const onwards = [...this.#rows.slice(after + 1), ...this.#rows.slice(0, after + 1)];
    const next = onwards.find(({ name }) => fold(name).startsWith(fold(letter)));
    if (next) this.onSelect(next);
  }
}
