// The fonts from which a build draws the letters that the game lacks.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { button, errorNotice, field, muted, quietButton, row } from '../widgets.js';
import { card } from './parts.js';

/** @typedef {import('./edits.js').Edits} Edits */

export class FontCard {
  choose = button('Add a font file…', () => this.#file.click());
  sample = el('input', { name: 'sample', oninput: () => this.edits.changed() });
  #file = el('input', {
    type: 'file', accept: '.ttf,.otf,.ttc', multiple: true, hidden: true, onchange: () => this.#offer(),
  });
  #list = el('ol', { class: 'fonts', 'aria-label': 'Fonts, in the order that they are tried' });
  #trouble = el('div');
  #picture = el('img', { class: 'sample', alt: 'The sample in the game’s text box, as it would ship', hidden: true });

  /** @param {Edits} edits */
  constructor(edits) {
    this.edits = edits;
    const { takes_font: takesFont, fonts } = edits.form;
    const text = takesFont
      ? 'A letter that the game lacks comes from the first font that has it. Saving copies fonts into the project.'
      : 'No font of this game is known that letters could be added to. Give such letters a stand-in.';
    const hint = edits.form.shows_font
      ? 'The game’s own letters and the added ones, side by side.'
      : 'The game’s own letters cannot be shown here, so they do not look as in the game.';

    this.element = card('Font', text,
      (takesFont || fonts.length > 0) && this.#list,
      takesFont && row(this.choose, this.#file), this.#trouble,
      field('Sample text', this.sample, hint), this.#picture);
    this.#draw();
  }

  get #fonts() {
    return this.edits.fonts ?? this.edits.form.fonts;
  }

  /** @param {import('./effect.js').Effect} effect */
  showSample({ sample, picture }) {
    this.sample.placeholder = sample;
    this.#picture.hidden = !picture;
    if (picture) this.#picture.src = `data:image/png;base64,${picture}`;
  }

  #draw() {
    const items = this.#fonts.map((path, i) => {
      const name = path.split(/[/\\]/).at(-1) ?? '';
      const others = this.#fonts.filter((_, other) => other !== i);
      const raised = [...others.slice(0, i - 1), path, ...others.slice(i - 1)];
      return el('li', {}, row(
        el('span', { class: 'grow' }, name),
        i > 0 && quietButton('Move up', () => this.#use(raised), { 'aria-label': `Move up ${name}` }),
        quietButton('Remove', () => this.#use(others), { 'aria-label': `Remove ${name}` })));
    });
    const none = el('li', { class: 'none' }, muted('Only the game’s own font is used.'));
    fill(this.#list, items.length > 0 ? items : none);
  }

  /** @param {string[]} fonts */
  #use(fonts) {
    this.edits.setFonts(fonts);
    this.#draw();
    this.choose.focus();
  }

  async #offer() {
    const files = [...(this.#file.files ?? [])];
    this.#file.value = '';
    fill(this.#trouble);

    for (const file of files) {
      try {
        const path = await get('settings/font', { name: file.name }, { method: 'POST', body: file });
        this.#use([...new Set([...this.#fonts, path])]);
      } catch (error) {
        this.#trouble.append(errorNotice(error));
      }
    }
  }
}
