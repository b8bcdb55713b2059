// The selected entry: its name, what can be done with it, and its preview.
import { url } from '../api.js';
import { el, fill } from '../dom.js';
import { button, errorNotice, notice, row } from '../widgets.js';
import { ancestors, linkTo } from './model.js';
import { Viewer } from './viewer.js';

/** @typedef {import('./model.js').Entry} Entry */
/** @typedef {{replace: (entry: Entry, files: File[]) => void, revert: (entry: Entry) => void}} Edits */

export class Pane {
  #head = el('header');
  #notices = el('div', { class: 'notices', role: 'status' });

  /**
   * @param {import('./model.js').Model} model
   * @param {Edits | null} edits is null outside a project
   */
  constructor(model, edits) {
    this.model = model;
    this.edits = edits;
    this.viewer = new Viewer(model);
    this.element = el('div', { class: 'pane' }, this.#head, this.#notices, this.viewer.tools, this.viewer.content);
  }

  /**
   * @param {Entry} entry
   * @param {import('./assets.js').Outcome[]} [outcomes]
   */
  show(entry, outcomes = []) {
    this.element.dataset.path = entry.path;
    fill(this.#head, heading(entry), row(this.#downloadLinks(entry), this.#editButtons(entry)));
    fill(this.#notices,
      outcomes.map(({ tone, text }) => notice(tone, text)),
      entry.damage && errorNotice(entry.damage));
    this.viewer.show(entry, {});
  }

  /** @param {Entry} entry */
  #downloadLinks({ path, kind, name, children }) {
    /** @type {(label: string, as: string) => HTMLElement} */
    const link = (label, as) => {
      const href = url('browse/download', { path, as });
      return el('a', { class: 'button', download: true, href }, label);
    };

    return [
      kind !== 'folder' && link(this.model.assets.has(path) ? 'Download original' : 'Download', ''),
      kind === 'image' && /\.tga$/i.test(name) && link('As PNG', 'png'),
      (kind === 'script' || kind === 'table') && link('As listing', 'listing'),
      children.length > 0 && link(kind === 'folder' ? 'Download as zip' : 'Contents as zip', 'zip'),
    ];
  }

  /** @param {Entry} entry */
  #editButtons(entry) {
    const { edits } = this;
    const isGameArchive = /\.(wad|pac)$/i.test(entry.name);
    if (!edits || entry.kind === 'folder' || isGameArchive) return [];

    const picker = el('input', { type: 'file', hidden: true });
    picker.addEventListener('change', () => edits.replace(entry, Array.from(picker.files ?? [])));
    return [
      this.model.assets.has(entry.path) && button('Revert…', () => edits.revert(entry)),
      button('Replace…', () => picker.click(), { class: 'primary', title: 'Or drop a file on the entry' }),
      picker,
    ];
  }
}

/** @param {Entry} entry */
function heading(entry) {
  const links = ancestors(entry).map((above) => el('a', { href: linkTo(above) }, above.name));
  return el('div', { class: 'title grow' },
    el('nav', { class: 'clip', 'aria-label': 'Folders above' }, links),
    el('h2', { class: 'clip', title: entry.name }, entry.name));
}
