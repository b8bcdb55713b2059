// The glossary as a table.
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { button, quietButton, row } from '../widgets.js';
import { card, reveal, table } from './parts.js';

/** More fields than this would make the page slow. The search reaches the rest. */
const mostRowsShown = 100;

export class GlossaryCard {
  add = button('Add a term', () => this.#addRow());
  #search = el('input', {
    type: 'search', class: 'grow', 'aria-label': 'Search the glossary', placeholder: 'Search',
    oninput: () => this.#draw(),
  });
  #body = el('tbody');
  #count = el('p', { class: 'muted', role: 'status' });

  /** @param {import('./edits.js').Edits} edits */
  constructor(edits) {
    this.edits = edits;
    this.glossary = edits.glossary ?? structuredClone(edits.form.glossary) ?? { titles: null, header: [], rows: [] };

    const text = 'A line whose source has a term is expected to have its target. Separate several forms with |.';
    this.element = edits.form.glossary
      ? card('Glossary', text, row(this.#search, this.add),
        table('Terms', [...this.glossary.header, ''], this.#body), this.#count)
      : card('Glossary', 'Its file cannot be read. The reason is at the top of this page.');
    this.#draw();
  }

  #draw() {
    const { rows } = this.glossary;
    const wanted = this.#search.value.toLowerCase();
    const found = rows.filter((cells) => cells.some((text) => text.toLowerCase().includes(wanted)));

    fill(this.#body, found.slice(0, mostRowsShown).map((cells) => this.#row(cells)));
    this.#showCount();
  }

  #showCount() {
    const shown = this.#body.rows.length;
    const all = this.glossary.rows.length;
    const terms = count(all, 'term');
    this.#count.textContent = shown < all ? `${shown} of ${terms} shown. Search to find others.` : terms;
  }

  /** @param {string[]} cells */
  #row(cells) {
    const { header, rows } = this.glossary;
    const number = rows.indexOf(cells) + 1;
    const inputs = cells.map((value, i) => {
      // A cell may hold a line break, which an input would drop.
      const tag = value.includes('\n') ? 'textarea' : 'input';
      const input = el(tag, { 'aria-label': `${header[i]} of term ${number}` });
      input.value = value;
      input.addEventListener('input', () => {
        cells[i] = input.value;
        this.edits.setGlossary(this.glossary);
      });
      return input;
    });

    const remove = () => {
      rows.splice(rows.indexOf(cells), 1);
      const next = line.nextElementSibling?.querySelector('button') ?? this.add;
      line.remove();
      next.focus();
      this.#showCount();
      this.edits.setGlossary(this.glossary);
    };
    const controls = [...inputs, quietButton('Remove', remove, { 'aria-label': `Remove term ${number}` })];
    const line = el('tr', {}, controls.map((control) => el('td', {}, control)));
    return line;
  }

  #addRow() {
    const cells = this.glossary.header.map(() => '');
    this.glossary.rows.push(cells);

    const line = this.#row(cells);
    this.#body.append(line);
    this.#showCount();
    reveal(line.querySelector('input'));
  }
}
