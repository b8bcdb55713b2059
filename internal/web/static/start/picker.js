// A field that takes a folder, and the dialog that picks one.
import { get, post } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { badge, button, errorNotice, field, form, muted, row } from '../widgets.js';

/** @typedef {{name: string, path: string, is_project: boolean}} Folder */
/** @typedef {Folder & {parent: string, folders: Folder[], more: number}} Listing */

/** @typedef {Record<'path' | 'list' | 'up' | 'go' | 'use' | 'cancel', string>} Labels */

/** @type {Labels} */
const english = {
  path: 'Path of the folder', list: 'Folders in it; arrow keys move, Enter opens',
  up: 'Up', go: 'Go', use: 'Use this folder', cancel: 'Cancel',
};

/** @param {import('../widgets.js').Attributes} attributes */
export function pathInput(attributes) {
  return el('input', { spellcheck: 'false', autocomplete: 'off', ...attributes });
}

/**
 * Puts a button that opens the picker beside a field. A choice counts as typing.
 * @param {string} label
 * @param {HTMLInputElement} input
 * @param {{hint?: string, onChosen?: () => unknown}} [options]
 */
export function folderField(label, input, { hint, onChosen } = {}) {
  async function choose() {
    const chosen = await pickFolder(label, input.value);
    if (!chosen) return;

    input.value = chosen;
    input.dispatchEvent(new Event('input', { bubbles: true }));
    onChosen?.();
  }

  return el('div', { class: 'folder-field' },
    field(label, input),
    button('Choose…', choose, { type: 'button', 'aria-label': `Choose: ${label}` }),
    hint && muted(hint));
}

/**
 * Returns the folder that the user picks, or '' if they cancel.
 * @param {string} title
 * @param {string} from is where to start; the nearest folder that exists is shown
 * @param {Labels} [labels] make it a plain picker, which says nothing else and makes no folder
 * @returns {Promise<string>}
 */
export function pickFolder(title, from, labels) {
  const picker = new Picker(title, labels);
  document.body.append(picker.dialog);
  picker.dialog.showModal();
  picker.begin(from);

  return new Promise((resolve) => {
    picker.dialog.addEventListener('close', () => {
      picker.dialog.remove();
      resolve(picker.dialog.returnValue);
    });
  });
}

class Picker {
  #path = pathInput({ name: 'picker_path', class: 'grow' });
  #up = button('', () => this.#go(this.#shown?.parent ?? ''),
    { type: 'button', title: 'Backspace' });
  #places = el('div', { class: 'row places', role: 'group', 'aria-label': 'Places' });
  #list = el('div',
    { class: 'folders', role: 'group' });
  #status = el('div', { role: 'status' });
  #name = pathInput({ name: 'picker_name', 'aria-label': 'Name of a new folder',
    placeholder: 'New folder’s name', required: true, class: 'grow' });
  /** @type {Listing | undefined} */
  #shown;
  #requests = 0;
  #plain;

  /**
   * @param {string} title
   * @param {Labels} labels
   */
  constructor(title, labels = english) {
    this.#plain = labels !== english;
    this.#path.ariaLabel = labels.path;
    this.#list.ariaLabel = labels.list;
    this.#up.textContent = labels.up;

    this.dialog = el('dialog', { class: 'picker', 'aria-label': title });
    this.dialog.append(
      el('h2', {}, title),
      this.#places,
      lineForm(() => this.#go(this.#path.value), this.#up, this.#path, el('button', {}, labels.go)),
      this.#list,
      this.#status,
      el('div', { class: 'row last' },
        !this.#plain && lineForm(() => this.#make(), this.#name, el('button', {}, 'Make folder')),
        row(button(labels.cancel, () => this.dialog.close('')),
          button(labels.use, () => this.#use(), { class: 'primary' }))));
    this.#list.addEventListener('keydown', (event) => this.#onKey(event));
  }

  /** @param {string} from */
  async begin(from) {
    /** @type {Folder[]} */
    const places = await get('folders/places').catch(() => []); // The listing below tells of a failure.
    fill(this.#places, places.map(({ name, path }) =>
      button(name, () => this.#go(path), { title: path })));

    await this.#go(from);
    if (!this.#shown) await this.#go('');
  }

  /** @param {string} path */
  #go(path) {
    return this.#show(get('folders', { path }));
  }

  async #make() {
    const made = await this.#show(post('folders', { parent: this.#shown?.path, name: this.#name.value }));
    if (made) this.#name.value = '';
  }

  /** A path that was typed is looked up first. If that leads to another folder, the dialog stays and shows it. */
  async #use() {
    const wanted = this.#path.value;
    if (wanted !== this.#shown?.path) await this.#go(wanted);
    if (wanted === this.#shown?.path) this.dialog.close(wanted);
  }

  /**
   * Returns whether the listing came. If not, the one before it stays.
   * @param {Promise<Listing>} coming
   */
  async #show(coming) {
    const request = ++this.#requests;
    try {
      const listing = await coming;
      if (request === this.#requests) this.#draw(listing);
      return true;
    } catch (error) {
      if (request === this.#requests) fill(this.#status, errorNotice(error));
      return false;
    }
  }

  /** @param {Listing} listing */
  #draw(listing) {
    const left = this.#shown?.path;
    this.#shown = listing;
    this.#path.value = listing.path;
    this.#up.disabled = !listing.parent;

    const items = listing.folders.map(({ name, path, is_project: isProject }) =>
      button([el('span', { class: 'clip' }, name), isProject && !this.#plain && badge('good', 'project')],
        () => this.#go(path), { tabindex: -1 }));
    fill(this.#list, items);

    const more = listing.more > 0 ? `, and ${listing.more} more whose path you can type` : '';
    const kind = listing.is_project ? 'This is a project. ' : '';
    const status = `${kind}${count(items.length, 'folder')} in ${listing.name}${more}. Files are hidden.`;
    fill(this.#status, !this.#plain && muted(status));

    const first = items[Math.max(listing.folders.findIndex(({ path }) => path === left), 0)];
    if (first) this.#focus(first);
    else /** @type {HTMLElement} */ (this.dialog.querySelector('.primary')).focus();
  }

  /**
   * Makes an item the list's one stop for the Tab key.
   * @param {HTMLElement} item
   */
  #focus(item) {
    this.#list.querySelector('[tabindex="0"]')?.setAttribute('tabindex', '-1');
    item.tabIndex = 0;
    item.focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Backspace') this.#up.click();

    const items = [...this.#list.querySelectorAll('button')];
    const at = items.findIndex((item) => item === document.activeElement);
    /** @type {Record<string, number>} */
    const moves = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: items.length - 1 };

    // A letter goes to the next folder that starts with it.
    const following = [...items.slice(at + 1), ...items.slice(0, at + 1)];
    const byLetter = /^\S$/u.test(event.key) &&
      following.find((item) => item.textContent.toLowerCase().startsWith(event.key.toLowerCase()));

    const wanted = items[moves[event.key]] ?? byLetter;
    if (!wanted) return;
    event.preventDefault();
    this.#focus(wanted);
  }
}

/**
 * @param {() => unknown} submit
 * @param {...HTMLElement} children
 */
function lineForm(submit, ...children) {
  return form({ class: 'row' }, submit, ...children);
}
