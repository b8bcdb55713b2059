// How long lines are made to fit: wrapping, splitting, growing, and the sizes of the boxes.
import { el } from '../dom.js';
import { badge, checkboxField, muted } from '../widgets.js';
import { card, reveal, table, tableRow } from './parts.js';

/** @typedef {import('./edits.js').Edits} Edits */

export class FittingCard {
  /** @type {Map<string, HTMLInputElement>} */
  #widths = new Map();

  /** @param {Edits} edits */
  constructor(edits) {
    const { form } = edits;
    this.edits = edits;
    this.wrap = checkbox(edits, ['wrap', 'enabled'], form.wrap);
    this.split = checkbox(edits, ['wrap', 'split'], form.split);
    this.grow = checkbox(edits, ['grow'], form.grow);

    const [dialogue, ...others] = form.boxes;
    this.others = el('details', {},
      el('summary', {}, `Other boxes (${others.length})`), this.#boxes('Other boxes', others));
    this.element = card('Long lines', 'These act when the game is built. The translation stays as it was typed.',
      option('Wrap text that is too wide', this.wrap, 'It is broken into lines between words.'),
      option('Split dialogue that has too many lines', this.split,
        `It goes on in a new text box.${form.takes_grow ? ' Lines must also be allowed to grow.' : ''}`),
      form.takes_grow && option('Let lines grow', this.grow,
        'A line may take more bytes than its source, by moving the code after it. '
        + 'This is not checked against the real game, so play what you build.'),
      dialogue && this.#boxes('The dialogue’s box', [dialogue]),
      dialogue && muted('Leave a size empty to use the game’s. 0 means no bound.'),
      others.length > 0 && this.others);
  }

  /** @param {...HTMLInputElement} boxes are ticked if the game has them, and the first gets the focus */
  turnOn(...boxes) {
    for (const box of boxes) {
      if (box.isConnected && !box.checked) box.click();
    }
    reveal(boxes[0]);
  }

  /** @param {string} name */
  revealBox(name) {
    if (name !== this.edits.form.boxes[0]?.name) this.others.open = true;
    reveal(this.#widths.get(name) ?? this.#widths.values().next().value);
  }

  /**
   * @param {string} title
   * @param {import('./edits.js').Box[]} boxes
   */
  #boxes(title, boxes) {
    const rows = boxes.map(({ name, unit, inferred, width, lines }) => {
      const input = this.#size(width, `Width of ${name}, in ${unit}`);
      this.#widths.set(name, input);
      return tableRow([name, ' ', inferred && badge('', 'inferred')],
        el('span', { class: 'row' }, input, muted(unit)), this.#size(lines, `Lines of ${name}`));
    });
    return table(title, ['Box', 'Width', 'Lines'], el('tbody', {}, rows));
  }

  /**
   * @param {import('./edits.js').Size} size
   * @param {string} label
   */
  #size({ key, value, set }, label) {
    const saved = set ? value : null;
    const input = el('input', {
      type: 'number', min: 0, max: 65535, 'aria-label': label,
      value: this.edits.get(key, saved), placeholder: !set && value,
    });
    input.addEventListener('input', () => this.edits.set(key, saved, input.value ? input.valueAsNumber : null));
    return input;
  }
}

/**
 * @param {Edits} edits
 * @param {string[]} key
 * @param {boolean} saved
 */
function checkbox(edits, key, saved) {
  const box = el('input', { type: 'checkbox', name: key.join('.'), checked: edits.get(key, saved) });
  box.addEventListener('change', () => edits.set(key, saved, box.checked));
  return box;
}

/**
 * @param {string} label
 * @param {HTMLInputElement} box
 * @param {string} hint
 */
function option(label, box, hint) {
  const id = `hint-${box.name}`;
  box.setAttribute('aria-describedby', id);
  return el('div', { class: 'option' }, checkboxField(label, box), el('p', { class: 'muted', id }, hint));
}
