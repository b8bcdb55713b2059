// The selected entry: its name, what can be done with it, and its preview.
import { request, url } from '../api.js';
import { el, fill } from '../dom.js';
import { button, errorNotice, notice, row } from '../widgets.js';
import { ancestors, linkTo } from './model.js';
import { Viewer } from './viewer.js';

/** @typedef {import('./model.js').Entry} Entry */
/** @typedef {{replace: (entry: Entry, files: File[]) => void, revert: (entry: Entry) => void}} Edits */

export class Pane {
  #head = el('header');
  #downloads = row();
  #shared = el('input', { type: 'checkbox' });
  #notices = el('div', { class: 'notices', role: 'status' });

  /**
   * @param {import('./model.js').Model} model
   * @param {Edits | null} edits is null outside a project
   * @param {(entry: Entry, error: unknown) => void} onFailure hears why a download cannot be made
   */
  constructor(model, edits, onFailure) {
    this.onFailure = onFailure;
    this.model = model;
    this.edits = edits;
    this.viewer = new Viewer(model, (entry, replaced) => fill(this.#downloads, this.#downloadLinks(entry, replaced)));
    this.element = el('div', { class: 'pane' }, this.#head, this.#notices, this.viewer.tools, this.viewer.content);
  }

  /** Says whether replacements go into the folder that all languages share. */
  get shares() {
    return this.#shared.checked;
  }

  /**
   * @param {Entry} entry
   * @param {import('./assets.js').Outcome[]} [outcomes]
   */
  show(entry, outcomes = []) {
    this.element.dataset.path = entry.path;
    fill(this.#head, heading(entry), row(this.#downloads, this.#editButtons(entry)));
    fill(this.#notices,
      outcomes.map(({ tone, text }) => notice(tone, text)),
      entry.damage && !outcomes.some(({ text }) => text === entry.damage) && errorNotice(entry.damage),
      this.#overrideNotice(entry));
    this.viewer.show(entry, {});
  }

  /** @param {Entry} entry */
  #overrideNotice(entry) {
    const winner = this.model.winnerOf(entry);
    if (!winner) return null;

    const effect = entry.still_played ? 'Only some players get this copy.' : 'The game never reads this copy.';
    return notice('warning', `${effect} The one that counts is `, el('a', { href: linkTo(winner) }, winner.path), '.');
  }

  /**
   * Offers what the preview shows.
   * @param {Entry} entry
   * @param {boolean} showsReplacements of the entry, or of files in it
   */
  #downloadLinks(entry, showsReplacements) {
    const { path, kind, name, children } = entry;
    const hasAsset = this.model.assets.has(path);
    const showsAsset = hasAsset && showsReplacements;

    /** @type {(label: string, as: string, replaced: boolean) => HTMLElement} */
    const link = (label, as, replaced) => {
      const href = url('browse/download', { path, as, replaced });
      const onclick = (/** @type {MouseEvent} */ event) => {
        event.preventDefault();
        download(href).catch((error) => this.onFailure(entry, error));
      };
      return el('a', { class: 'button', download: true, href, onclick }, label);
    };

    const side = showsAsset ? 'Download replacement' : 'Download original';
    return [
      kind !== 'folder' && link(hasAsset || showsReplacements ? side : 'Download', '', showsAsset),
      kind === 'image' && /\.tga$/i.test(name) && link('As PNG', 'png', showsAsset),
      kind === 'script' && link('As source', 'source', showsAsset),
      (kind === 'script' || kind === 'table') && link('As listing', 'listing', showsAsset),
      children.length > 0 && link(kind === 'folder' ? 'Download as zip' : 'Contents as zip', 'zip', showsReplacements),
      this.model.touched.has(entry) && link('Originals as zip', 'zip', false),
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
      el('label', { class: 'row', title: 'The lines of a shared script can be translated' },
        this.#shared, 'For all languages'),
      button('Replace…', () => picker.click(), { class: 'primary', title: 'Or drop a file on the entry' }),
      picker,
    ];
  }
}

/**
 * Tries a download first, since a browser gives no reason for one that fails.
 * @param {string} href
 */
async function download(href) {
  await request(`${href}&trial=true`);
  el('a', { download: true, href }).click();
}

/** @param {Entry} entry */
function heading(entry) {
  const links = ancestors(entry).map((above) => el('a', { href: linkTo(above) }, above.name));
  return el('div', { class: 'title grow' },
    el('nav', { class: 'clip', 'aria-label': 'Folders above' }, links),
    el('h2', { class: 'clip', title: entry.name }, entry.name));
}
