// Holds the lines and what was typed into them, and saves one request at a time.
import { post } from '../api.js';
import { savesWith } from '../unsaved.js';
import { messageOf } from '../widgets.js';
import { rawOf, trimmed } from './markup.js';

/** @typedef {import('./markup.js').Token} Token */
/**
 * @typedef {object} Line
 * @property {string} script
 * @property {string} id
 * @property {number} index
 * @property {string} kind
 * @property {string} speaker
 * @property {string} source
 * @property {string} target
 * @property {'untranslated' | 'fuzzy' | 'translated'} state
 * @property {boolean} [reviewed] only with the state translated
 * @property {string} note
 * @property {string} base
 * @property {string} line_break as this line spells one
 * @property {Token[]} source_tokens
 * @property {Token[]} target_tokens
 * @property {import('../api.js').Finding[]} findings
 * @property {string[]} comments
 * @property {string} previous_source
 */
/**
 * @typedef {object} Translation
 * @property {Token[]} tokens
 * @property {boolean} fuzzy
 * @property {'reviewed' | 'translated'} [mark] gives or withdraws a review
 * @property {string} [aside] is kept as a comment on the line
 */
/**
 * @typedef {object} Entry
 * @property {Line} line as the translator last saw it on disk
 * @property {Translation} [unsaved] not saved yet
 * @property {Line} [theirs] the other side of a conflict
 * @property {string} [error] why the last save failed
 * @property {number} [savedAt]
 */
/**
 * @typedef {Pick<Line, 'script' | 'id' | 'source' | 'base' | 'target'> & Omit<Translation, 'tokens'>} Edit
 */
/** @typedef {{conflicts: string[], lines: Line[]}} Saved */

const saveDelay = 600;
const retryDelay = 3000;
/** A save this soon after the last one belongs to the same typing. */
const sameTyping = 60000;

/**
 * Returns a line's saved text in the form that is edited.
 * @param {Line} line
 * @returns {Translation}
 */
export function translationOf(line) {
  return { tokens: trimmed(line.target_tokens, line.source), fuzzy: line.state === 'fuzzy' };
}

/**
 * Returns the text to show, which is what was typed if that is not saved yet.
 * @param {Entry} entry
 */
export function shownOf(entry) {
  return entry.unsaved ?? translationOf(entry.line);
}

/**
 * Says whether a conflict or a failure keeps an entry from being saved.
 * @param {Entry} entry
 */
export function isStuck(entry) {
  return Boolean(entry.theirs || entry.error);
}

/**
 * Returns what a save of an entry sends.
 * @param {Entry} entry
 * @returns {Edit}
 */
export function editOf(entry) {
  const { script, id, source, base } = entry.line;
  const { tokens, fuzzy, mark, aside } = shownOf(entry);
  return { script, id, source, base, target: rawOf(tokens), fuzzy, mark, aside };
}

/** @param {Line} line */
const keyOf = (line) => `${line.script}\0${line.id}`;

export class Store {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Set<Entry>} */
  unsaved = new Set();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #timer = 0;

  /** @param {(entry: Entry) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    savesWith(() => this.flush());
    addEventListener('beforeunload', (event) => {
      if (this.unsaved.size === 0) return;
      event.preventDefault();
      this.flush();
    });
  }

  /**
   * Takes a line from the files, unless the page has something newer.
   * @param {Line} line
   * @param {number} askedAt
   */
  accept(line, askedAt) {
    const entry = this.#entries.get(keyOf(line)) ?? { line };
    this.#entries.set(keyOf(line), entry);

    const savedSince = (entry.savedAt ?? 0) > askedAt;
    if (!entry.unsaved && !savedSince) entry.line = line;
    if (entry.theirs && !savedSince && entry.theirs.base !== line.base) entry.theirs = line;
    return entry;
  }

  /**
   * @param {Entry} entry
   * @param {Translation | undefined} unsaved none, to go back to the file's text
   */
  edit(entry, unsaved) {
    entry.unsaved = unsaved && { aside: entry.unsaved?.aside, ...unsaved };
    if (unsaved) {
      this.unsaved.add(entry);
      this.#flushAfter(saveDelay);
    } else {
      this.unsaved.delete(entry);
      entry.error = undefined;
    }
    this.onChange(entry);
  }

  /**
   * Drops what was typed, for the text that the file holds now.
   * @param {Entry} entry
   * @param {boolean} [keepAsComment]
   */
  discard(entry, keepAsComment = false) {
    return this.#inTurn(async () => {
      // The file may have changed again since it was last seen.
      /** @type {Line[]} */
      const [line] = await post('reread', [{ script: entry.line.script, id: entry.line.id }]).catch(() => []);
      entry.line = line ?? entry.theirs ?? entry.line;
      entry.theirs = undefined;
      entry.savedAt = performance.now();

      const aside = keepAsComment && entry.unsaved && rawOf(entry.unsaved.tokens);
      this.edit(entry, aside ? { ...translationOf(entry.line), aside } : undefined);
      await this.#save(entry);
    });
  }

  /**
   * Settles a conflict.
   * @param {Entry} entry
   * @param {'mine' | 'theirs'} winner
   * @param {boolean} keepOther as a comment
   */
  async resolve(entry, winner, keepOther) {
    const { unsaved: mine, theirs } = entry;
    if (!mine || !theirs) return;

    if (winner === 'theirs') {
      await this.discard(entry, keepOther);
    } else {
      entry.line = theirs;
      entry.theirs = undefined;
      this.edit(entry, { ...mine, aside: keepOther ? theirs.target : '' });
    }
    await this.flush();
  }

  /** Saves all that waits. It never rejects: a failure stays with its entry. */
  flush() {
    clearTimeout(this.#timer);
    return this.#inTurn(async () => {
      for (const entry of [...this.unsaved]) await this.#save(entry);
      if ([...this.unsaved].some((entry) => entry.error)) this.#flushAfter(retryDelay);
    });
  }

  /** Waits for the saves that are under way. */
  idle() {
    return this.#queue;
  }

  /**
   * Saves a replacement's edits, all or none.
   * @param {unknown[]} edits
   * @returns {Promise<string[]>} the ids of the lines that have changed on disk
   */
  saveAll(edits) {
    return this.#inTurn(() => post('replace/apply', edits));
  }

  /**
   * Removes a `conflict:` comment.
   * @param {Entry} entry
   * @param {string} comment
   */
  dismiss(entry, comment) {
    return this.#inTurn(async () => {
      /** @type {Line[]} */
      const [line] = await post('dismiss', { script: entry.line.script, id: entry.line.id, comment });

      // The text keeps its base, so that a change on disk still shows as a conflict.
      if (line) entry.line = { ...entry.line, comments: line.comments, findings: line.findings };
      this.onChange(entry);
    });
  }

  /**
   * Runs a job after all those before it, so that each save starts from the last one's result.
   * @template T
   * @param {() => Promise<T>} job
   */
  #inTurn(job) {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** @param {number} delay */
  #flushAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  /** @param {Entry} entry */
  async #save(entry) {
    const { unsaved } = entry;
    if (!unsaved || entry.theirs) return;

    const continues = performance.now() - (entry.savedAt ?? -Infinity) < sameTyping;
    const edit = { ...editOf(entry), continues };
    try {
      this.#takeAnswer(entry, unsaved, await post('save', [edit]));
    } catch (error) {
      if (entry.unsaved) entry.error = messageOf(error);
    }
    this.onChange(entry);
  }

  /**
   * @param {Entry} entry
   * @param {Translation} sent
   * @param {Saved} answer
   */
  #takeAnswer(entry, sent, { conflicts, lines }) {
    const [line] = lines;
    if (!line) throw new Error('The line could not be read back from its file.');

    entry.error = undefined;
    entry.savedAt = performance.now();
    if (conflicts.length > 0 && entry.unsaved) entry.theirs = line;
    else entry.line = line;

    // Text that was typed while the request was under way still waits.
    if (!entry.theirs && entry.unsaved === sent) {
      entry.unsaved = undefined;
      this.unsaved.delete(entry);
    }
  }
}
