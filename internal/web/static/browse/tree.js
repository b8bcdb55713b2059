// The list of entries. Only the rows in sight are in the page.
import { el, fill } from '../dom.js';
import { size } from '../numbers.js';
import { icon } from './icons.js';
import { ancestors } from './model.js';

/** @typedef {import('./model.js').Entry} Entry */

const rowHeight = 26;
const spareRows = 8;

export class Tree {
  /** @type {Entry[]} */
  rows = [];
  /** @type {Entry | undefined} */
  selected;
  /** Paths, which outlast a reload of the model. */
  opened = new Set(['']);
  /** While there is a filter, all that it keeps starts out open. @type {{kept: Set<Entry>, closed: Set<string>} | null} */
  filter = null;
  canvas = el('div', { class: 'rows', role: 'none' });
  element = el('div', { class: 'tree', role: 'tree', tabindex: 0, 'aria-label': 'Files' }, this.canvas);

  /**
   * @param {import('./model.js').Model} model
   * @param {(entry: Entry) => void} onSelect
   */
  constructor(model, onSelect) {
    this.model = model;
    this.onSelect = onSelect;
    this.element.addEventListener('scroll', () => this.draw());
    this.element.addEventListener('keydown', (event) => this.press(event));
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  /** @param {Entry} entry */
  isOpen(entry) {
    return this.filter ? !this.filter.closed.has(entry.path) : this.opened.has(entry.path);
  }

  /**
   * @param {Entry} entry
   * @param {boolean} open
   */
  setOpen(entry, open) {
    if (this.filter) this.filter.closed[open ? 'delete' : 'add'](entry.path);
    else this.opened[open ? 'add' : 'delete'](entry.path);
  }

  /** @param {Entry} entry */
  toggle(entry) {
    this.setOpen(entry, !this.isOpen(entry));
    this.list();
  }

  /** @param {Set<Entry> | null} kept */
  keep(kept) {
    this.filter = kept && { kept, closed: new Set() };
    this.list();
  }

  list() {
    this.rows = [];
    /** @param {Entry} entry */
    const visit = (entry) => {
      if (this.filter && !this.filter.kept.has(entry)) return;
      this.rows.push(entry);
      if (this.isOpen(entry)) entry.children.forEach(visit);
    };
    this.model.entries.slice(0, 1).forEach(visit);
    this.canvas.style.height = `${this.rows.length * rowHeight}px`;
    this.draw();
  }

  /**
   * Selects an entry and brings it into sight.
   * @param {Entry} entry
   */
  reveal(entry) {
    this.selected = entry;
    for (const above of ancestors(entry)) this.setOpen(above, true);
    this.list();
    const top = this.rows.indexOf(entry) * rowHeight;
    if (top >= 0) this.element.scrollTop = Math.min(top, Math.max(this.element.scrollTop, top + rowHeight - this.element.clientHeight));
    this.draw();
  }

  draw() {
    const first = Math.max(Math.floor(this.element.scrollTop / rowHeight) - spareRows, 0);
    const inSight = this.rows.slice(first, first + Math.ceil(this.element.clientHeight / rowHeight) + 2 * spareRows);
    fill(this.canvas, inSight.map((entry, i) => this.row(entry, first + i)));
    const active = this.canvas.querySelector('[aria-selected="true"]');
    if (active) this.element.setAttribute('aria-activedescendant', active.id);
    else this.element.removeAttribute('aria-activedescendant');
  }

  /**
   * @param {Entry} entry
   * @param {number} index
   */
  row(entry, index) {
    const holds = entry.children.length > 0;
    const row = el('div', {
      id: `entry-${index}`, role: 'treeitem', title: entry.path, 'data-path': entry.path,
      'aria-level': entry.depth + 1, 'aria-posinset': entry.position, 'aria-setsize': entry.parent?.children.length ?? 1,
      'aria-selected': String(entry === this.selected), 'aria-expanded': holds && String(this.isOpen(entry)),
      onclick: (/** @type {MouseEvent} */ event) => {
        const onTwisty = event.target instanceof Element && event.target.closest('.is-twisty');
        if (holds && (onTwisty || entry === this.selected || !this.isOpen(entry))) this.toggle(entry);
        if (!holds || !onTwisty) this.onSelect(entry);
      },
    }, icon('twisty'), icon(entry.kind), el('span', { class: 'name grow clip' }, entry.name),
    entry.damage && el('span', { class: 'badge error' }, 'damaged'),
    this.model.assets.has(entry.path) && el('span', { class: 'badge good' }, 'replaced'),
    this.model.touched.has(entry) && el('span', { class: 'dot', role: 'img', 'aria-label': 'holds replaced files' }),
    el('span', { class: 'size' }, size(entry.size)));
    row.style.top = `${index * rowHeight}px`;
    row.style.height = `${rowHeight}px`;
    row.style.paddingLeft = `${4 + entry.depth * 14}px`;
    return row;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const at = this.selected ? this.rows.indexOf(this.selected) : -1;
    const entry = this.rows[at];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const page = Math.floor(this.element.clientHeight / rowHeight) - 1;
    const holds = Boolean(entry?.children.length);
    /** @param {number} index */
    const go = (index) => {
      const next = this.rows[Math.max(Math.min(index, this.rows.length - 1), 0)];
      if (next) this.onSelect(next);
    };
    /** @type {Record<string, () => unknown>} */
    const keys = {
      ArrowDown: () => go(at + 1),
      ArrowUp: () => go(at - 1),
      PageDown: () => go(at + page),
      PageUp: () => go(at - page),
      Home: () => go(0),
      End: () => go(Infinity),
      Enter: () => entry && holds && this.toggle(entry),
      ArrowRight: () => entry && holds && (this.isOpen(entry) ? go(at + 1) : this.toggle(entry)),
      ArrowLeft: () => entry && (holds && this.isOpen(entry) ? this.toggle(entry) : entry.parent && this.onSelect(entry.parent)),
    };
    const action = keys[event.key];
    if (action) {
      event.preventDefault();
      action();
    } else if (/^[\p{L}\p{N}]$/u.test(event.key)) {
      const onwards = [...this.rows.slice(at + 1), ...this.rows.slice(0, at + 1)];
      const next = onwards.find(({ name }) => name.toLowerCase().startsWith(event.key.toLowerCase()));
      if (next) this.onSelect(next);
    }
  }
}
