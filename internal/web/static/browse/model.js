// The entries of the tree, and which of them are listed.

/** @typedef {'folder' | 'archive' | 'image' | 'sound' | 'script' | 'table' | 'text' | 'binary'} Kind */
/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {number} depth
 * @property {Kind} kind
 * @property {number} size
 * @property {string} [damage]
 * @property {string} path
 * @property {string} folded the path in lower case, after a slash
 * @property {Entry | undefined} parent
 * @property {Entry[]} children
 * @property {number} position among its siblings, from 1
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

  /** @param {Record<string, string>} assets */
  setAssets(assets) {
    this.assets = new Map(Object.entries(assets));
    this.touched = new Set(Object.keys(assets).flatMap((path) => ancestors(this.byPath.get(path))));
  }

  /**
   * Says whether these are exactly the assets that were last set.
   * @param {Record<string, string>} assets
   */
  hasAssets(assets) {
    return JSON.stringify(Object.entries(assets)) === JSON.stringify([...this.assets]);
  }

  /**
   * Returns the hits, whose paths hold every word, and what a tree must keep to show them.
   * @param {string} filter
   * @param {boolean} onlyReplaced
   */
  search(filter, onlyReplaced) {
    const words = filter.toLowerCase().replaceAll('\\', '/').split(/\s+/);
    const candidates = onlyReplaced ? this.entries.filter((entry) => this.assets.has(entry.path)) : this.entries;
    const hits = candidates.filter((entry) => words.every((word) => entry.folded.includes(word)));

    // The set's own loop also visits what it adds, so it climbs to the top.
    const kept = new Set(hits);
    for (const { parent } of kept) {
      if (parent) kept.add(parent);
    }
    return { hits, kept };
  }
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
  entry.folded = `/${entry.path.toLowerCase()}`;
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
