// The current line's earlier versions, each a button that brings it back.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { errorNotice, toast } from '../widgets.js';
import { translationText, trimmed } from './markup.js';
import { latest } from './timing.js';

/** @typedef {import('./store.js').Line} Line */
/** @typedef {{tokens: import('./markup.js').Token[], replaced: string}} Version */

export class Versions {
  element = el('div', { class: 'parts versions', onmousedown: (event) => event.preventDefault() });
  /** @type {Line | undefined} */
  #line;
  /** The list on show was drawn from this JSON. */
  #drawn = '';
  #update = latest((signal) => this.#fetch(signal), (error) => this.#draw('', errorNotice(error)));

  /** @param {import('./sheet.js').Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
  }

  /** @param {Line | undefined} line */
  show(line) {
    const moved = line?.id !== this.#line?.id || line?.source !== this.#line?.source;
    const changed = line?.base !== this.#line?.base;
    this.#line = line;

    if (moved) this.#draw('');
    if (moved || changed) this.#update();
  }

  focus() {
    const first = this.element.querySelector('button');
    if (first) first.focus();
    else toast('This line has no earlier version.', '');
  }

  /** @param {AbortSignal} signal */
  async #fetch(signal) {
    const line = this.#line;
    if (!line) return;

    /** @type {Version[]} */
    const versions = await get('versions', { script: line.script, id: line.id }, { signal });
    const json = JSON.stringify(versions);
    if (signal.aborted || json === this.#drawn) return;

    const buttons = versions.map((version) => this.#button(version, line));
    this.#draw(json, buttons.length > 0 && el('section', {}, el('h3', {}, 'Earlier versions'), buttons));
  }

  /**
   * @param {string} json
   * @param {import('../dom.js').Child} [content]
   */
  #draw(json, content) {
    this.#drawn = json;
    fill(this.element, content);
  }

  /**
   * @param {Version} version
   * @param {Line} line
   */
  #button(version, line) {
    const tokens = trimmed(version.tokens, line.source);
    const when = new Date(version.replaced).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    return el('button', { class: 'hint', onclick: () => this.#restore(tokens) },
      el('small', { class: 'muted' }, `Restore (replaced ${when})`),
      translationText('span', tokens, { ...this.sheet.languages, lineBreak: line.line_break }));
  }

  /**
   * Saves first, so that the text which gives way becomes a version too.
   * @param {import('./markup.js').Token[]} tokens
   */
  #restore(tokens) {
    const { editor, store } = this.sheet;
    editor.focus();
    this.sheet.waitFor(store.flush().then(() => () => editor.replaceAll(tokens)));
  }
}
