// Keeps unsaved text outside the page, and takes up what a page that has gone left behind.
// The copy goes to vnkit, which outlives the browser. While vnkit does not answer, it goes to the browser's storage.
import { chosenLanguage, get, post } from '../api.js';
import { count } from '../numbers.js';
import { toast } from '../widgets.js';
import { words } from './markup.js';
import { editOf } from './store.js';

/** @typedef {import('./store.js').Edit} Edit */
/** @typedef {import('./store.js').Line} Line */

/** @type {Omit<Line, 'script' | 'id' | 'source' | 'base'>} It stands in for a line that cannot be read. */
const blankLine = {
  index: 0, kind: '', speaker: '', target: '', state: 'untranslated', note: '', line_break: '\n',
  source_tokens: [], target_tokens: [], findings: [], comments: [], previous_source: '',
};

export class Rescue {
  #editor = crypto.randomUUID();
  /** The JSON of the edits that were last kept. */
  #kept = '[]';
  #queue = Promise.resolve();

  /**
   * @param {import('./store.js').Store} store
   * @param {string} projectDir
   */
  constructor(store, projectDir) {
    this.store = store;
    this.storagePrefix = JSON.stringify(['typed', projectDir, chosenLanguage]);
    navigator.locks.request(lockName(this.#editor), () => new Promise(() => {}));
  }

  /** Brings the copy up to date. The changes that come during a request share the next one. */
  keep() {
    this.#queue = this.#queue.then(async () => {
      const edits = [...this.store.unsaved].map(editOf);
      const json = JSON.stringify(edits);
      if (json === this.#kept) return;

      await this.#write(this.#editor, edits);
      this.#kept = json;
    }).catch(() => {}); // With the storage full too, the next change tries again.
    return this.#queue;
  }

  /** Saves the text of the pages that have gone, or shows why it cannot be saved. */
  async recover() {
    let lines = 0;
    for (const [editor, edits] of await this.#leftBehind()) {
      const waiting = await this.#adopt(edits);
      lines += edits.length - waiting.length;

      // The old copy goes only once this page has its own.
      await this.keep();
      await this.#write(editor, waiting);
    }
    if (lines > 0) toast(`Brought back unsaved text in ${count(lines, 'line')}.`);
  }

  /**
   * Takes up the edits of a page that has gone, as if they had been typed here.
   * @param {Edit[]} edits
   * @returns {Promise<Edit[]>} those that must wait, since their lines hold other unsaved text
   */
  async #adopt(edits) {
    await this.store.flush();
    /** @type {Line[]} */
    const lines = await post('reread', edits);

    const waiting = [];
    for (const edit of edits) {
      const { script, id, source, base, target, fuzzy, mark, aside } = edit;
      const found = lines.find((line) => line.script === script && line.id === id);

      // The text keeps its base, so that a change since then shows as a conflict.
      const line = { ...blankLine, ...found, script, id, source, base };
      const entry = this.store.accept(line, Infinity);
      if (entry.unsaved) waiting.push(edit);
      else this.store.edit(entry, { tokens: [words(target)], fuzzy, mark, aside });
    }

    await this.store.flush();
    return waiting;
  }

  /** Returns the edits of each page that has gone. */
  async #leftBehind() {
    /** @type {{typed: {editor: string, edits: Edit[]}[], problem?: string}} */
    const { typed, problem } = await get('typed');
    if (problem) toast(problem, 'error');

    // A copy in the browser is newer than vnkit's, or it would have been removed.
    const copies = new Map(typed.map(({ editor, edits }) => [editor, edits]));
    for (const [key, json] of Object.entries(localStorage)) {
      if (key.startsWith(this.storagePrefix)) copies.set(key.slice(this.storagePrefix.length), JSON.parse(json));
    }

    const { held = [] } = await navigator.locks.query();
    return [...copies].filter(([editor]) => !held.some(({ name }) => name === lockName(editor)));
  }

  /**
   * @param {string} editor
   * @param {Edit[]} edits
   */
  async #write(editor, edits) {
    const key = this.storagePrefix + editor;
    try {
      await post('typed', { editor, edits });
      localStorage.removeItem(key);
    } catch {
      localStorage.setItem(key, JSON.stringify(edits));
    }
  }
}

/**
 * Names the lock that a page holds while it is open. The address is part of it, since the page
 * of an earlier launch can never save again, and so counts as gone.
 * @param {string} editor
 */
function lockName(editor) {
  return `editor ${location.pathname} ${editor}`;
}
