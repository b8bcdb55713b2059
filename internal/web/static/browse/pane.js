// The selected entry: its name, what can be done with it, and its preview.
import { get, url } from '../api.js';
import { el, fill } from '../dom.js';
import { count, size } from '../numbers.js';
import { emptyState, errorNotice } from '../widgets.js';
import { ancestors } from './model.js';
import { bytes, lines, linkTo, mediaAddress, picture, sound, table, tiles } from './renderers.js';

/** @typedef {import('./model.js').Entry} Entry */
/** @typedef {{original?: boolean, asBytes?: boolean, page?: number}} Choice */
/** @typedef {{replace: (entry: Entry, files: File[]) => void, revert: (entry: Entry) => void}} Editor */

const tilesInPage = 240;
const titles = { folder: 'Folder', archive: 'Archive', image: 'Image', sound: 'Sound', script: 'Script', table: 'Table', text: 'Text', binary: 'Bytes' };

export class Pane {
  head = el('header');
  notices = el('div', { class: 'notices', role: 'status' });
  tools = el('div', { class: 'tools row' });
  content = el('div', { class: 'content', tabindex: 0, role: 'region', 'aria-label': 'Preview' });
  element = el('div', { class: 'pane' }, this.head, this.notices, this.tools, this.content);
  loading = new AbortController();

  /**
   * @param {import('./model.js').Model} model
   * @param {Editor | null} editor
   */
  constructor(model, editor) {
    this.model = model;
    this.editor = editor;
  }

  /**
   * @param {Entry} entry
   * @param {import('./replace.js').Outcome[]} [outcomes]
   */
  show(entry, outcomes = []) {
    this.element.dataset.path = entry.path;
    fill(this.notices, outcomes.map(({ kind, text }) => el('div', { class: `notice ${kind}` }, text)), entry.damage && errorNotice(entry.damage));
    fill(this.head,
      el('div', { class: 'title grow' },
        el('nav', { class: 'clip', 'aria-label': 'Folders above' }, ancestors(entry).map((above) => el('a', { href: linkTo(above) }, above.name))),
        el('h2', { class: 'clip', title: entry.name }, entry.name)),
      el('div', { class: 'row' }, this.downloads(entry), this.edits(entry)));
    this.preview(entry, {});
  }

  /** @param {Entry} entry */
  downloads({ path, kind, name, children }) {
    /** @type {(label: string, as: string) => HTMLElement} */
    const link = (label, as) => el('a', { class: 'button', download: true, href: url('browse/download', { path, as }) }, label);
    return [
      kind !== 'folder' && link(this.model.assets.has(path) ? 'Download original' : 'Download', ''),
      /\.tga$/i.test(name) && kind === 'image' && link('As PNG', 'png'),
      (kind === 'script' || kind === 'table') && link('As listing', 'listing'),
      children.length > 0 && link(kind === 'folder' ? 'Download as zip' : 'Contents as zip', 'zip'),
    ];
  }

  /** @param {Entry} entry */
  edits(entry) {
    const { editor } = this;
    if (!editor || entry.kind === 'folder' || /\.(wad|pac)$/i.test(entry.name)) return [];
    /** @type {HTMLInputElement} */
    const picker = el('input', { type: 'file', hidden: true, onchange: () => editor.replace(entry, [...picker.files ?? []]) });
    return [
      this.model.assets.has(entry.path) && el('button', { onclick: () => editor.revert(entry) }, 'Revert…'),
      el('button', { class: 'primary', title: 'Or drop a file on the entry', onclick: () => picker.click() }, 'Replace…'), picker,
    ];
  }

  /**
   * @param {Entry} entry
   * @param {Choice} choice
   */
  async preview(entry, choice) {
    this.loading.abort();
    const { signal } = (this.loading = new AbortController());
    const asset = this.model.assets.get(entry.path);
    const replaced = Boolean(asset) && !choice.original;
    /** @param {Choice} change */
    const choose = (change) => this.preview(entry, { ...choice, page: 0, ...change });
    const sides = asset ? [
      el('button', { class: 'quiet', 'aria-pressed': String(replaced), title: asset, onclick: () => choose({ original: false }) }, 'Replacement'),
      el('button', { class: 'quiet', 'aria-pressed': String(!replaced), onclick: () => choose({ original: true }) }, 'Original'),
    ] : [];
    const page = choice.page ?? 0;
    const isTextPAK = /\.pak$/i.test(entry.name) && entry.children.every((child) => child.kind === 'text');
    if (entry.kind === 'folder' || (entry.children.length > 0 && !replaced && !isTextPAK)) {
      const { children } = entry;
      this.put([titles[entry.kind], count(children.length, 'item'), size(entry.size)], [...sides, pager(page, Math.ceil(children.length / tilesInPage), choose)],
        children.length ? tiles(children.slice(page * tilesInPage, (page + 1) * tilesInPage), this.model) : emptyState('Nothing here', 'This folder holds no files.'));
      return;
    }
    const slow = setTimeout(() => signal.aborted || this.put([], [], el('div', { class: 'empty muted' }, 'Reading…')), 250);
    try {
      /** @type {import('./renderers.js').Preview} */
      const preview = await get('browse/preview', { path: entry.path, replaced, page, bytes: Boolean(choice.asBytes) }, { signal });
      const { kind } = preview;
      const zoom = el('span', { class: 'row' });
      const src = mediaAddress({ path: entry.path, replaced });
      /** @type {Record<string, typeof lines>} */
      const renderers = { image: () => picture(src, entry.name, zoom), sound: () => sound(src), table, binary: bytes };
      const body = (renderers[kind] ?? lines)(preview);
      const hex = (kind !== 'binary' || choice.asBytes) &&
        el('button', { class: 'quiet', 'aria-pressed': String(Boolean(choice.asBytes)), onclick: () => choose({ asBytes: !choice.asBytes }) }, 'Hex');
      this.put([titles[kind], preview.detail, size(preview.size)], [...sides, zoom, pager(preview.page, preview.pages, choose), hex],
        preview.problem !== '' && el('div', { class: 'notice warning' }, preview.problem), body);
    } catch (error) {
      if (!signal.aborted) this.put([], sides, errorNotice(error));
    } finally {
      clearTimeout(slow);
    }
  }

  /**
   * @param {string[]} facts
   * @param {import('../dom.js').Child[]} controls
   * @param {...import('../dom.js').Child} body
   */
  put(facts, controls, ...body) {
    const focused = this.tools.contains(document.activeElement) ? document.activeElement?.textContent : null;
    fill(this.tools, el('span', { class: 'muted grow clip' }, facts.filter(Boolean).join(' · ')), controls);
    [...this.tools.querySelectorAll('button')].find((button) => button.textContent === focused)?.focus();
    fill(this.content, body);
    this.content.scrollTo(0, 0);
  }
}

/**
 * @param {number} page
 * @param {number} pages
 * @param {(change: Choice) => void} choose
 */
function pager(page, pages, choose) {
  /** @param {number} to */
  const turn = (to) => choose({ page: Math.max(Math.min(Math.trunc(to) || 0, pages - 1), 0) });
  /** @type {HTMLInputElement} */
  const number = el('input', { type: 'number', min: 1, max: pages, value: page + 1, 'aria-label': 'Page', onchange: () => turn(number.valueAsNumber - 1) });
  return pages > 1 && el('span', { class: 'row' },
    el('button', { class: 'quiet', disabled: page === 0, onclick: () => turn(page - 1) }, 'Previous'),
    number, el('span', { class: 'muted' }, `of ${pages.toLocaleString('en')}`),
    el('button', { class: 'quiet', disabled: page === pages - 1, onclick: () => turn(page + 1) }, 'Next'));
}
