// The entries of the tree, and which of them are listed.

/** @typedef {'folder' | 'archive' | 'image' | 'sound' | 'script' | 'table' | 'text' | 'binary'} Kind */
/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {number} depth
 * @property {Kind} kind
 * @property {number} size
 * @property {string} [damage]
 * @property {string} [overridden_by] the path of the copy that the game takes in its place
 * @property {boolean} [still_played] by some players, though it is overridden
 * @property {boolean} [overrides] other copies
 * @property {string} path
 * @property {string} folded the path as a filter sees it, after a slash
 * @property {Entry | undefined} parent
 * @property {Entry[]} children
 * @property {number} position among its siblings, from 1
 */
/**
 * What may change while the tree stays the same. Each record is by an entry's path.
 * @typedef {object} Status
 * @property {string} version
 * @property {Record<string, string>} assets
 * @property {Record<string, string>} stamps change when an asset is written
 * @property {Record<string, string>} damaged
 */

export class Model {
  version = '';
  /** @type {Entry[]} */
  entries = [];
  /** @type {Map<string, Entry>} */
  byPath = new Map();
  /** The asset of each replaced path. @type {Map<string, string>} */
  assets = new Map();
  /** The folders and archives that hold a replaced entry. @type {Set<Entry>} */
  touched = new Set();
  /** @type {Status | undefined} */
  #status;

  /** @param {{version: string, entries: Entry[]}} tree each entry comes right before all that it holds */
  load({ version, entries }) {
    /** @type {Entry[]} */
    const above = [];
    for (const entry of entries) {
      attach(entry, above[entry.depth - 1]);
      above[entry.depth] = entry;
    }

    this.version = version;
    this.entries = entries;
    this.byPath = new Map(entries.map((entry) => [entry.path, entry]));
  }

  /** @param {Status} status */
  setStatus(status) {
    this.#status = status;
    this.assets = new Map(Object.entries(status.assets));
    this.touched = new Set(Object.keys(status.assets).flatMap((path) => ancestors(this.byPath.get(path))));

    for (const [path, damage] of Object.entries(status.damaged)) {
      const entry = this.byPath.get(path);
      if (entry) entry.damage = damage;
    }
  }

  /**
   * Says whether this is exactly the status that was last set.
   * @param {Status} status
   */
  hasStatus(status) {
    return JSON.stringify(status) === JSON.stringify(this.#status);
  }

  /**
   * Returns the copy that the game takes in place of an entry, if there is one.
   * @param {Entry} entry
   */
  winnerOf(entry) {
    return entry.overridden_by ? this.byPath.get(entry.overridden_by) : undefined;
  }

  /**
   * Returns the hits, whose paths hold every word, and what a tree must keep to show them.
   * @param {string} filter
   * @param {boolean} onlyReplaced
   */
  search(filter, onlyReplaced) {
    const words = fold(filter).replaceAll('\\', '/').split(/\s+/).map(matcher);
    const candidates = onlyReplaced ? this.entries.filter((entry) => this.assets.has(entry.path)) : this.entries;
    const hits = candidates.filter((entry) => words.every((matches) => matches(entry.folded)));

    // The set's own loop also visits what it adds, so it climbs to the top.
    const kept = new Set(hits);
    for (const { parent } of kept) {
      if (parent) kept.add(parent);
    }
    return { hits, kept };
  }
}

/**
 * Makes alike what differs only in case, in width, or in how its accents are stored.
 * @param {string} text
 */
export function fold(text) {
  return text.normalize('NFKC').toLowerCase();
}

/**
 * A plain word may stand anywhere in a path. One with * or ? must fit the path's end, from a slash on.
 * @param {string} word
 * @returns {(path: string) => boolean}
 */
function matcher(word) {
  if (!/[*?]/.test(word)) return (path) => path.includes(word);

  const escaped = word.replace(/^\//, '').replace(/[$()+.[\]^{|}]/g, '\\$&');
  const pattern = new RegExp(`/${escaped.replaceAll('?', '[^/]').replace(/\*+/g, '[^/]*')}$`, 'u');

  // A full-width question mark is common in names, and folds to the wildcard.
  return (path) => pattern.test(path) || path.includes(word);
}

/**
 * Fills in what follows from an entry's place in the tree.
 * @param {Entry} entry
 * @param {Entry | undefined} parent
 */
function attach(entry, parent) {
  parent?.children.push(entry);
  entry.parent = parent;
  entry.children = [];
  entry.position = parent?.children.length ?? 1;
  entry.path = pathOf(entry);
  entry.folded = `/${fold(entry.path)}`;
}

/**
 * The root's path is empty, so its name is in no path.
 * @param {Entry} entry
 */
function pathOf({ name, parent }) {
  if (!parent) return '';
  return parent.path ? `${parent.path}/${name}` : name;
}

/** @param {Entry} entry */
export function linkTo({ path }) {
  return `#browse?${new URLSearchParams({ path })}`;
}

/**
 * Returns what lies above an entry, from the top down.
 * @param {Entry | undefined} entry
 * @returns {Entry[]}
 */
export function ancestors(entry) {
  return entry?.parent ? [...ancestors(entry.parent), entry.parent] : [];
}
