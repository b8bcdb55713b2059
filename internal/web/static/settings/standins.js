// The text that ships in place of a letter that the game cannot show.
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { button, field, notice, quietButton, row } from '../widgets.js';
import { card, reveal, table, tableRow } from './parts.js';

/** @typedef {import('./effect.js').Lack} Lack */

/** A text in a script that the game lacks needs a font, and not a row for each letter. */
const mostOffered = 200;

export class StandInsCard {
  #body = el('tbody');
  #table = table('Stand-ins', ['Letter', 'Ships as', ''], this.#body);
  #lacking = el('div', { class: 'stack' });
  #drawnLacking = '';
  #letter = el('input', { name: 'letter', size: 6, required: true });
  /** @type {Map<string, HTMLInputElement>} */
  #inputs = new Map();

  /** @param {import('./edits.js').Edits} edits */
  constructor(edits) {
    this.edits = edits;
    this.lookAlikes = lookAlikesPicker(edits);

    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.offer([...this.#letter.value.normalize().trim()].map((letter) => ({ letter, look_alike: '' })));
      this.#letter.value = '';
    };
    this.element = card('Stand-ins',
      'A stand-in ships in place of a letter. The translation keeps the letter as it was typed.',
      this.#lacking, this.#table,
      el('form', { class: 'row ends', onsubmit }, field('Another letter', this.#letter), el('button', {}, 'Add')),
      field('Dashes, quotation marks and other signs that the game lacks', this.lookAlikes));

    const changed = [...edits.changes.values()].filter(({ key }) => key[0] === 'characters').map(({ key }) => key[1]);
    for (const letter of new Set([...Object.keys(edits.form.characters), ...changed])) {
      if (this.#valueOf(letter) !== null) this.#addRow(letter);
    }
    this.#table.hidden = this.#inputs.size === 0;
  }

  /**
   * Gives each letter a row, filled in with its look-alike.
   * @param {Lack[]} lacks
   */
  offer(lacks) {
    for (const { letter, look_alike: lookAlike } of lacks.slice(0, mostOffered)) {
      if (this.#inputs.has(letter)) continue;
      if (lookAlike) this.#set(letter, lookAlike);
      this.#addRow(letter);
    }
    this.#table.hidden = this.#inputs.size === 0;
    reveal(this.#inputs.get(lacks[0]?.letter) ?? this.#letter);
  }

  /**
   * Draws only after a change, since a click is lost if its button is replaced halfway.
   * @param {Lack[]} lacks
   */
  showLacking(lacks) {
    const letters = lacks.slice(0, mostOffered).map(({ letter }) => letter).join(' ');
    if (letters === this.#drawnLacking) return;

    this.#drawnLacking = letters;
    fill(this.#lacking, letters !== '' && [
      notice('warning', `The game cannot show ${count(lacks.length, 'letter')} of the translation: ${letters}`),
      row(button('Fill in look-alikes', () => this.offer(lacks))),
    ]);
  }

  /** @param {string} letter */
  #saved(letter) {
    return this.edits.form.characters[letter] ?? null;
  }

  /** @param {string} letter */
  #valueOf(letter) {
    return this.edits.get(['characters', letter], this.#saved(letter));
  }

  /**
   * @param {string} letter
   * @param {import('./edits.js').Value} text
   */
  #set(letter, text) {
    this.edits.set(['characters', letter], this.#saved(letter), text);
  }

  /** @param {string} letter */
  #addRow(letter) {
    const value = this.#valueOf(letter);
    const input = el('input', {
      'aria-label': `Stand-in for ${letter}`,
      value: typeof value === 'string' ? value : '',
      placeholder: placeholderFor(this.#saved(letter)),
    });

    // An empty field never drops the letter from the game, unless the file already says so.
    const saved = this.#saved(letter);
    const whenEmpty = saved === '' || typeof saved === 'number' ? saved : null;
    input.addEventListener('input', () => this.#set(letter, input.value || whenEmpty));

    const remove = () => {
      this.#set(letter, null);
      this.#inputs.delete(letter);
      line.remove();
      this.#table.hidden = this.#inputs.size === 0;
      this.#letter.focus();
    };
    const remover = quietButton('Remove', remove, { 'aria-label': `Remove the stand-in for ${letter}` });
    const line = tableRow(letter, input, remover);
    this.#inputs.set(letter, input);
    this.#body.append(line);
  }
}

/** @param {string | number | null} saved */
function placeholderFor(saved) {
  if (typeof saved === 'number') return `the patched font’s code 0x${saved.toString(16).toUpperCase()}`;
  return saved === '' ? 'nothing: it is left out' : 'no stand-in yet';
}

/** @param {import('./edits.js').Edits} edits */
function lookAlikesPicker(edits) {
  const choices = { null: 'Use look-alikes, and warn me', true: 'Use look-alikes', false: 'Count them as errors' };
  const options = Object.entries(choices).map(([value, text]) => el('option', { value }, text));
  const picker = el('select', { name: 'look_alikes' }, options);
  picker.value = JSON.stringify(edits.get(['look_alikes'], edits.form.look_alikes));
  picker.addEventListener('change', () => edits.set(['look_alikes'], edits.form.look_alikes, JSON.parse(picker.value)));
  return picker;
}
