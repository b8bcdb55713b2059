// Browse: the tree beside the preview, kept in step with the disk.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { emptyState, errorNotice, toast } from '../widgets.js';
import { Model } from './model.js';
import { Pane } from './pane.js';
import { linkTo } from './renderers.js';
import { acceptDrops, replace, revert } from './replace.js';
import { Tree } from './tree.js';

/** @typedef {import('./model.js').Entry} Entry */

const pollMilliseconds = 3000;

/**
 * @param {import('../api.js').State} state
 * @returns {import('../main.js').View}
 */
export function browseView(state) {
  if (state.path) return new Browser(Boolean(state.project));
  const advice = state.project
    ? emptyState('The game is not on this machine', 'You can translate without it. To look inside its archives, say where it is installed.',
      el('a', { class: 'button primary', href: '#ship' }, 'Locate the game'))
    : emptyState('Nothing is open', 'Start a project from a game’s folder, or run “vnkit ui” on a folder or an archive to look inside it.',
      el('a', { class: 'button primary', href: '#ship' }, 'Start a project'));
  return { element: el('section', {}, advice), show() {} };
}

class Browser {
  model = new Model();
  tree = new Tree(this.model, (entry) => this.select(entry));
  filter = el('input', { type: 'search', class: 'grow', placeholder: 'Filter by path  ( / )', 'aria-label': 'Filter by path', oninput: () => this.search() });
  onlyReplaced = el('input', { type: 'checkbox', onchange: () => this.search() });
  tally = el('span', { class: 'grow', role: 'status' });
  element = el('section', { class: 'browse' }, el('div', { class: 'empty muted' }, 'Reading the archives…'));
  /** Refreshes run one after another. */
  queue = Promise.resolve();
  /** @type {Entry | undefined} */
  firstHit;

  /** @param {boolean} inProject */
  constructor(inProject) {
    const editor = {
      replace: (/** @type {Entry} */ entry, /** @type {File[]} */ files) => this.edit(entry, async () => {
        if (!inProject) throw new Error('Files are replaced through a project, which leaves the game as it is. Start one under Ship.');
        if (!files[0] || files.length > 1) throw new Error('Drop one file at a time.');
        return replace(entry, files[0], this.model.assets.get(entry.path));
      }),
      revert: (/** @type {Entry} */ entry) => this.edit(entry, () => revert(entry, this.model.assets.get(entry.path) ?? '')),
    };
    this.pane = new Pane(this.model, inProject ? editor : null);
    this.side = el('div', { class: 'side' }, el('div', { class: 'row' }, this.filter), this.tree.element,
      el('footer', { class: 'row muted' }, this.tally, inProject && el('label', { class: 'row' }, this.onlyReplaced, 'Only replaced')));
    acceptDrops(this.element, (path, files) => {
      const entry = this.model.byPath.get(path);
      if (entry) editor.replace(entry, files);
    });
    this.listen();
    this.poll();
  }

  listen() {
    this.filter.addEventListener('keydown', (event) => {
      if (event.isComposing || !['Enter', 'ArrowDown'].includes(event.key)) return;
      event.preventDefault();
      this.tree.element.focus();
      if (this.firstHit) this.select(this.firstHit);
    });
    addEventListener('keydown', (event) => {
      if (event.key !== '/' || this.element.hidden || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      this.filter.focus();
      this.filter.select();
    });
    addEventListener('hashchange', () => this.element.querySelector('audio')?.pause());
  }

  poll() {
    setTimeout(async () => {
      if (!this.element.hidden && !document.hidden) await this.refresh();
      this.poll();
    }, pollMilliseconds);
  }

  /** @param {URLSearchParams} params */
  async show(params) {
    await this.refresh();
    const path = params.get('path');
    const entry = this.model.byPath.get(path ?? '');
    if (path === null || !this.side.isConnected) return;
    if (!entry) {
      toast(`There is no entry ${path}`, 'warning');
      return;
    }
    if (this.tree.filter && !this.tree.filter.kept.has(entry)) {
      this.filter.value = '';
      this.onlyReplaced.checked = false;
      this.search();
    }
    this.tree.setOpen(entry, true);
    this.select(entry);
  }

  refresh() {
    this.queue = this.queue.then(() => this.catchUp()).catch((error) => fill(this.element, el('div', { class: 'empty' },
      el('h2', {}, 'The files cannot be read'), errorNotice(error), el('button', { onclick: () => this.refresh() }, 'Try again'))));
    return this.queue;
  }

  async catchUp() {
    const { model, tree } = this;
    const { version, assets } = await get('browse/status');
    const reopened = version !== model.version;
    if (reopened) model.load(await get('browse/tree'));
    const reassigned = JSON.stringify(Object.entries(assets)) !== JSON.stringify([...model.assets]);
    if (!reopened && !reassigned && this.side.isConnected) return;
    model.mark(assets);
    if (!this.side.isConnected) fill(this.element, this.side, this.pane.element);
    const entry = model.byPath.get(tree.selected?.path ?? '') ?? model.entries[0];
    tree.selected = entry;
    this.search();
    if (entry) this.pane.show(entry);
  }

  search() {
    const { model, tree } = this;
    const text = this.filter.value.trim();
    const found = text || this.onlyReplaced.checked ? model.search(text, this.onlyReplaced.checked) : null;
    const files = (found?.hits ?? model.entries).filter((entry) => entry.kind !== 'folder' && entry.children.length === 0);
    this.firstHit = found?.hits[0];
    fill(this.tally, !found ? count(files.length, 'file') : found.hits.length ? `${count(files.length, 'file')} found` : 'Nothing matches');
    tree.keep(found?.kept ?? null);
    if (found) tree.element.scrollTop = 0;
    else if (tree.selected) tree.reveal(tree.selected);
  }

  /**
   * @param {Entry} entry
   * @param {import('./replace.js').Outcome[]} [outcomes]
   */
  select(entry, outcomes) {
    if (!this.element.hidden) history.replaceState(null, '', linkTo(entry));
    this.tree.reveal(entry);
    this.pane.show(entry, outcomes);
  }

  /**
   * @param {Entry} entry
   * @param {() => Promise<import('./replace.js').Outcome[]>} change
   */
  async edit(entry, change) {
    const outcomes = await change().catch((error) => [{ kind: /** @type {const} */ ('error'), text: String(error.message) }]);
    await this.refresh();
    this.select(this.model.byPath.get(entry.path) ?? entry, outcomes);
    this.tree.element.focus();
  }
}
