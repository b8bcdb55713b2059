// Previews an entry, with the controls that choose how.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { clamp, count, grouped, size } from '../numbers.js';
import { emptyState, errorNotice, muted, notice, quietButton } from '../widgets.js';
import { hexDump, mediaAddress, numberedLines, picture, sound, table, tiles } from './renderers.js';

/** @typedef {import('../dom.js').Child} Child */
/** @typedef {import('./model.js').Entry} Entry */
/** @typedef {import('./renderers.js').Preview} Preview */
/** @typedef {{original?: boolean, asBytes?: boolean, plain?: boolean, page?: number}} Choice */

const tilesInPage = 240;
/** A preview that comes sooner than this many milliseconds shows no "Reading…", which would only flicker. */
const patience = 250;
const kindTitles = {
  folder: 'Folder',
  archive: 'Archive',
  image: 'Image',
  sound: 'Sound',
  script: 'Script',
  table: 'Table',
  text: 'Text',
  binary: 'Bytes',
};

export class Viewer {
  tools = el('div', { class: 'tools row' });
  content = el('div', { class: 'content', tabindex: 0, role: 'region', 'aria-label': 'Preview' });
  #loading = new AbortController();

  /**
   * @param {import('./model.js').Model} model
   * @param {(entry: Entry, replaced: boolean) => void} onShow hears whether replacements are shown
   */
  constructor(model, onShow) {
    this.model = model;
    this.onShow = onShow;
  }

  /**
   * @param {Entry} entry
   * @param {Choice} choice
   */
  show(entry, choice) {
    this.#loading.abort();
    this.#loading = new AbortController();

    const asset = this.model.assets.get(entry.path);
    const showing = new Showing(entry, asset, choice, (next) => this.show(entry, next));
    this.onShow(entry, showing.replaced || this.model.touched.has(entry));
    if (showing.hasTiles) this.#showTiles(showing);
    else this.#fetchPreview(showing, this.#loading.signal);
  }

  /** @param {Showing} showing */
  #showTiles(showing) {
    const { entry, page } = showing;
    const { children } = entry;
    const facts = [kindTitles[entry.kind], count(children.length, 'item'), size(entry.size)];
    const controls = [...showing.sideButtons(), showing.pager(page, Math.ceil(children.length / tilesInPage))];

    const onPage = children.slice(page * tilesInPage, (page + 1) * tilesInPage);
    if (children.length > 0) this.#put(facts, controls, tiles(onPage, this.model));
    else this.#put(facts, controls, emptyState('Nothing here', 'This folder holds no files.'));
  }

  /**
   * @param {Showing} showing
   * @param {AbortSignal} signal
   */
  async #fetchPreview(showing, signal) {
    const slow = setTimeout(() => {
      if (!signal.aborted) this.#put([], [], el('div', { class: 'empty muted' }, 'Reading…'));
    }, patience);

    try {
      const { entry, replaced, page, asBytes, plain } = showing;
      const params = { path: entry.path, replaced, page, bytes: asBytes, plain };
      const preview = await get('browse/preview', params, { signal });
      this.#showPreview(showing, preview);
    } catch (error) {
      if (!signal.aborted) this.#put([], showing.sideButtons(), errorNotice(error));
    } finally {
      clearTimeout(slow);
    }
  }

  /**
   * @param {Showing} showing
   * @param {Preview} preview
   */
  #showPreview(showing, preview) {
    const zoom = el('span', { class: 'row' });
    const facts = [kindTitles[preview.kind], preview.detail, size(preview.size)];
    const controls = [
      ...showing.sideButtons(),
      zoom,
      showing.pager(preview.page, preview.pages),
      preview.disassembled && showing.plainButton(),
      (preview.kind !== 'binary' || showing.asBytes) && showing.hexButton(),
    ];

    const problem = preview.problem !== '' && notice('warning', preview.problem);
    this.#put(facts, controls, problem, render(showing, preview, zoom));
  }

  /**
   * @param {string[]} facts
   * @param {Child[]} controls
   * @param {...Child} body
   */
  #put(facts, controls, ...body) {
    // The controls are made anew, so the focus goes to the button with the same label.
    const focusedLabel = this.tools.contains(document.activeElement) ? document.activeElement?.textContent : null;
    fill(this.tools, el('span', { class: 'muted grow clip' }, facts.filter(Boolean).join(' · ')), controls);
    const buttons = [...this.tools.querySelectorAll('button')];
    buttons.find((button) => button.textContent === focusedLabel)?.focus();

    fill(this.content, body);
    this.content.scrollTo(0, 0);
  }
}

/** One way of showing an entry, and the controls that ask for another. */
class Showing {
  /**
   * @param {Entry} entry
   * @param {string | undefined} asset is what replaces the entry
   * @param {Choice} choice
   * @param {(choice: Choice) => void} onChoose
   */
  constructor(entry, asset, choice, onChoose) {
    this.entry = entry;
    this.asset = asset;
    this.replaced = Boolean(asset) && !choice.original;
    this.asBytes = Boolean(choice.asBytes);
    this.plain = Boolean(choice.plain);
    this.page = choice.page ?? 0;

    /** @param {Choice} change */
    this.choose = (change) => onChoose({ ...choice, page: 0, ...change });
  }

  /** The tree knows only the original's members, and a PAK of strings reads better as lines. */
  get hasTiles() {
    const { kind, name, children } = this.entry;
    const isTextPAK = /\.pak$/i.test(name) && children.every((child) => child.kind === 'text');
    return kind === 'folder' || (children.length > 0 && !this.replaced && !isTextPAK);
  }

  sideButtons() {
    if (!this.asset) return [];
    return [
      toggleButton('Replacement', this.replaced, () => this.choose({ original: false }), this.asset),
      toggleButton('Original', !this.replaced, () => this.choose({ original: true })),
    ];
  }

  plainButton() {
    return toggleButton('Plain listing', this.plain, () => this.choose({ plain: !this.plain }));
  }

  hexButton() {
    return toggleButton('Hex', this.asBytes, () => this.choose({ asBytes: !this.asBytes }));
  }

  /**
   * @param {number} page
   * @param {number} pages
   */
  pager(page, pages) {
    if (pages <= 1) return null;

    /** @param {number} to is NaN if the field holds no number */
    const turn = (to) => this.choose({ page: clamp(Math.trunc(to) || 0, 0, pages - 1) });
    const number = el('input', { type: 'number', min: 1, max: pages, value: page + 1, 'aria-label': 'Page' });
    number.addEventListener('change', () => turn(number.valueAsNumber - 1));

    return el('span', { class: 'row' },
      quietButton('Previous', () => turn(page - 1), { disabled: page === 0 }),
      number,
      muted(`of ${grouped(pages)}`),
      quietButton('Next', () => turn(page + 1), { disabled: page === pages - 1 }));
  }
}

/**
 * @param {Showing} showing
 * @param {Preview} preview
 * @param {HTMLElement} zoom gets a picture's size and zoom
 */
function render({ entry, replaced }, preview, zoom) {
  const media = { path: entry.path, replaced };
  switch (preview.kind) {
    case 'image': return picture(mediaAddress(media), entry.name, zoom);
    case 'sound': return sound(mediaAddress(media));
    case 'table': return table(preview);
    case 'binary': return hexDump(preview);
    default: return numberedLines(preview);
  }
}

/**
 * @param {string} label
 * @param {boolean} pressed
 * @param {() => void} onclick
 * @param {string} [tooltip]
 */
function toggleButton(label, pressed, onclick, tooltip) {
  return quietButton(label, onclick, { 'aria-pressed': String(pressed), title: tooltip });
}
