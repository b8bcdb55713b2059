// Browse: the tree beside the preview, kept in step with the disk.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { checkboxField, emptyState, failedState, messageOf, primaryLink, row, toast } from '../widgets.js';
import { copyToReplace, deleteAsset, storeAsset } from './assets.js';
import { acceptDrops } from './drops.js';
import { linkTo, Model } from './model.js';
import { Pane } from './pane.js';
import { Tree } from './tree.js';

/** @typedef {import('./assets.js').Outcome} Outcome */
/** @typedef {import('./model.js').Entry} Entry */

const pollMilliseconds = 3000;
/** The place in the tree is kept under this key, for a reload. */
const placeKey = 'browse-place';

/**
 * @param {import('../api.js').State} state
 * @returns {import('../main.js').View}
 */
export function browseView({ path, project }) {
  if (path) return new BrowseView(Boolean(project));
  return { element: el('section', {}, project ? adviceToLocate() : adviceToStart()) };
}

function adviceToLocate() {
  return emptyState('The game is not on this machine',
    'You can translate without it. To look inside its archives, say where it is installed.',
    primaryLink('Locate the game', '#ship'));
}

function adviceToStart() {
  return emptyState('Nothing is open',
    'Start a project from a game’s folder, and you can look inside the game’s archives here.',
    primaryLink('Start a project', '#start'));
}

class BrowseView {
  #model = new Model();
  #tree = new Tree(this.#model, (entry, clicked) => this.#visit(entry, clicked));
  /** Refreshes run one after another. */
  #refreshes = Promise.resolve();
  /** @type {Entry | undefined} */
  #firstHit;

  #filter = el('input', {
    type: 'search',
    class: 'grow',
    placeholder: 'Filter by path  ( / )',
    'aria-label': 'Filter by path',
    oninput: () => this.#search(),
    onkeydown: (event) => this.#leaveFilterByKey(event),
  });
  #onlyReplaced = el('input', { type: 'checkbox', onchange: () => this.#search() });
  #tally = el('span', { class: 'grow', role: 'status' });
  element = el('section', { class: 'browse' }, el('div', { class: 'empty muted' }, 'Reading the archives…'));

  /** @param {boolean} inProject */
  constructor(inProject) {
    /** @type {import('./pane.js').Edits} */
    const edits = {
      replace: (entry, files) => this.#replaceRightCopy(entry, files),
      revert: (entry) => this.#showOutcome(entry, deleteAsset(entry, this.#model.assets.get(entry.path) ?? '')),
    };
    this.inProject = inProject;
    this.pane = new Pane(this.#model, inProject ? edits : null,
      (entry, error) => this.#showOutcome(entry, Promise.reject(error)));

    const footer = el('footer', { class: 'row muted' },
      this.#tally,
      inProject && checkboxField('Only replaced', this.#onlyReplaced));
    this.side = el('div', { class: 'side' }, row(this.#filter), this.#tree.element, footer);

    acceptDrops(this.element, (path, files) => {
      const entry = this.#model.byPath.get(path);
      if (entry) edits.replace(entry, files);
    });
    addEventListener('keydown', (event) => this.#enterFilterByKey(event));
    addEventListener('hashchange', () => this.element.querySelector('audio')?.pause());
    addEventListener('pagehide', () => this.#keepPlace());
    this.#poll();
  }

  /** @param {URLSearchParams} params */
  async show(params) {
    await this.#refresh();
    if (!this.side.isConnected) return;

    const path = params.get('path') ?? this.#tree.selected?.path ?? '';
    const entry = this.#model.byPath.get(path);
    if (!entry) {
      toast(`There is no entry ${path}`, 'warning');
      return;
    }

    if (this.#tree.isFilteredOut(entry)) {
      this.#filter.value = '';
      this.#onlyReplaced.checked = false;
      this.#search();
    }
    this.#tree.open(entry);
    this.#select(entry);

    // A link that led here has gone with the old preview, and the keys need somewhere to act.
    if (!this.element.contains(document.activeElement)) this.#tree.element.focus();
  }

  #keepPlace() {
    if (!this.side.isConnected) return;

    const place = { tree: this.#tree.place, filter: this.#filter.value, onlyReplaced: this.#onlyReplaced.checked };
    sessionStorage.setItem(placeKey, JSON.stringify(place));
  }

  #restorePlace() {
    const place = JSON.parse(sessionStorage.getItem(placeKey) ?? 'null');
    sessionStorage.removeItem(placeKey);
    if (!place) return;

    this.#filter.value = place.filter;
    this.#onlyReplaced.checked = place.onlyReplaced;
    this.#search();
    this.#tree.place = place.tree;
  }

  /** @param {KeyboardEvent} event */
  #enterFilterByKey(event) {
    if (event.key !== '/' || this.element.hidden || event.target instanceof HTMLInputElement) return;

    event.preventDefault();
    this.#filter.focus();
    this.#filter.select();
  }

  /** @param {KeyboardEvent} event */
  #leaveFilterByKey(event) {
    if (event.isComposing || !['Enter', 'ArrowDown'].includes(event.key)) return;

    event.preventDefault();
    this.#tree.element.focus();
    if (this.#firstHit) this.#select(this.#firstHit);
  }

  #poll() {
    setTimeout(async () => {
      if (!this.element.hidden && !document.hidden) await this.#refresh();
      this.#poll();
    }, pollMilliseconds);
  }

  #refresh() {
    this.#refreshes = this.#refreshes.then(() => this.#catchUp()).catch((error) => {
      fill(this.element, failedState('The files cannot be read', error, () => this.#refresh()));
    });
    return this.#refreshes;
  }

  /** Draws again only if something has changed on disk, so that a poll does not disturb the user. */
  async #catchUp() {
    const model = this.#model;
    /** @type {import('./model.js').Status} */
    const status = await get('browse/status');
    const wasShown = this.side.isConnected;
    if (status.version !== model.version) model.load(await get('browse/tree'));
    else if (model.hasStatus(status) && wasShown) return;

    model.setStatus(status);
    if (!wasShown) fill(this.element, this.side, this.pane.element);

    const entry = model.byPath.get(this.#tree.selected?.path ?? '') ?? model.entries[0];
    this.#tree.selected = entry;
    this.#search();
    if (!wasShown) this.#restorePlace();
    if (entry) this.pane.show(entry);
  }

  #search() {
    const tree = this.#tree;
    const text = this.#filter.value.trim();
    const onlyReplaced = this.#onlyReplaced.checked;
    const found = text || onlyReplaced ? this.#model.search(text, onlyReplaced) : undefined;

    this.#firstHit = found?.hits[0];
    tree.keepOnly(found?.kept);
    if (found) {
      fill(this.#tally, found.hits.length > 0 ? `${countFiles(found.hits)} found` : 'Nothing matches');
      tree.element.scrollTop = 0;
    } else {
      fill(this.#tally, countFiles(this.#model.entries));
      if (tree.selected) tree.reveal(tree.selected);
    }
  }

  /**
   * A click is a step that Back undoes. A key is not, since one may be held down through hundreds of rows.
   * @param {Entry} entry
   * @param {boolean} [clicked]
   */
  #visit(entry, clicked) {
    if (clicked && entry !== this.#tree.selected) history.pushState(null, '', linkTo(entry));
    this.#select(entry);
  }

  /**
   * @param {Entry} entry
   * @param {Outcome[]} [outcomes]
   */
  #select(entry, outcomes) {
    if (!this.element.hidden) history.replaceState(null, '', linkTo(entry));
    this.#tree.reveal(entry);
    this.pane.show(entry, outcomes);
  }

  /**
   * @param {Entry} asked
   * @param {File[]} files
   */
  async #replaceRightCopy(asked, files) {
    const entry = await copyToReplace(asked, this.#model);
    await this.#showOutcome(entry ?? asked, entry ? this.#replace(entry, files) : Promise.resolve([]));
  }

  /**
   * @param {Entry} entry
   * @param {File[]} files
   */
  async #replace(entry, files) {
    if (!this.inProject) {
      throw new Error('Files are replaced through a project, which leaves the game as it is. Start one under Ship.');
    }
    if (files.length !== 1) throw new Error('Drop one file at a time.');

    return storeAsset(entry, files[0], this.#model.assets.get(entry.path), this.pane.shares);
  }

  /**
   * Waits for a change to an entry, and then shows the entry with what came of it.
   * @param {Entry} entry
   * @param {Promise<Outcome[]>} change
   */
  async #showOutcome(entry, change) {
    /** @type {Outcome[]} */
    const outcomes = await change.catch((error) => [{ tone: 'error', text: messageOf(error) }]);
    await this.#refresh();

    this.#select(this.#model.byPath.get(entry.path) ?? entry, outcomes);
    this.#tree.element.focus();
  }
}

/** @param {Entry[]} entries */
function countFiles(entries) {
  const files = entries.filter((entry) => entry.kind !== 'folder' && entry.children.length === 0);
  return count(files.length, 'file');
}
