// Adds a term to the glossary, starting from what is selected.
import { post } from '../api.js';
import { el, fill } from '../dom.js';
import { errorNotice, field, form, toast } from '../widgets.js';
import { dialogOf } from './dialog.js';
import { rawOf } from './markup.js';

export class TermDialog {
  #source = el('input', { required: true });
  #target = el('input');
  #note = el('input');
  #trouble = el('div');
  #add = el('button', { class: 'primary', form: 'new-term' }, 'Add the term');
  element = dialogOf('Add a glossary term', [
    form({ id: 'new-term', class: 'stack' }, () => this.#save(),
      field('In the source', this.#source),
      field('Translation', this.#target),
      field('Note', this.#note)),
    this.#trouble,
  ], this.#add);

  /**
   * @param {import('./sheet.js').Sheet} sheet
   * @param {() => void} onAdded
   */
  constructor(sheet, onAdded) {
    this.sheet = sheet;
    this.onAdded = onAdded;
    this.#source.lang = sheet.languages.source;
    this.#target.lang = sheet.languages.target;
  }

  open() {
    const selection = getSelection();
    const selected = selection?.toString().trim() ?? '';
    const anchor = selection?.anchorNode;
    const parent = anchor instanceof Element ? anchor : anchor?.parentElement;
    const selectedSource = parent?.closest('.source') ? selected : '';

    // A keyboard cannot select in a source, so the whole of it is offered to be cut down.
    const words = this.sheet.current?.line.source_tokens.filter(({ kind }) => kind === 'text') ?? [];
    this.#source.value = selectedSource || rawOf(words).trim();
    this.#target.value = parent?.closest('.target') ? selected : '';
    this.#note.value = '';
    fill(this.#trouble);

    this.element.showModal();
    if (selectedSource) this.#target.focus();
    else this.#source.select();
  }

  async #save() {
    const term = { source: this.#source.value, target: this.#target.value, note: this.#note.value };
    this.#add.disabled = true;

    try {
      await post('glossary', term);
      this.element.close();
      this.sheet.editor.focus();
      toast(`Added “${term.source}” to the glossary.`);
      this.onAdded();
    } catch (error) {
      fill(this.#trouble, errorNotice(error));
    }
    this.#add.disabled = false;
  }
}
