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
      const parent = above[entry.depth - 1];
      entry.parent = parent;
      entry.children = [];
      entry.position = parent?.children.push(entry) ?? 1;
      entry.path = !parent ? '' : parent.path ? `${parent.path}/${entry.name}` : entry.name;
      entry.folded = `/${entry.path.toLowerCase()}`;
      above[entry.depth] = entry;
    }
    this.version = version;
    this.entries = entries;
    this.byPath = new Map(entries.map((entry) => [entry.path, entry]));
  }

  /** @param {Record<string, string>} assets */
  mark(assets) {
    this.assets = new Map(Object.entries(assets));
    this.touched = new Set([...this.assets.keys()].flatMap((path) => ancestors(this.byPath.get(path))));
  }

  /**
   * Returns the entries whose paths hold every word, and those with all above them.
   * @param {string} filter
   * @param {boolean} onlyReplaced
   */
  search(filter, onlyReplaced) {
    const words = filter.toLowerCase().replaceAll('\\', '/').split(/\s+/);
    const hits = this.entries.filter((entry) => (!onlyReplaced || this.assets.has(entry.path)) && words.every((word) => entry.folded.includes(word)));
    /** @type {Set<Entry>} */
    const kept = new Set();
    for (const hit of hits) {
      for (let /** @type {Entry | undefined} */ at = hit; at && !kept.has(at); at = at.parent) kept.add(at);
    }
    return { hits, kept };
  }
}

/**
 * Returns what lies above an entry, from the top down.
 * @param {Entry | undefined} entry
 * @returns {Entry[]}
 */
export function ancestors(entry) {
  return entry?.parent ? [...ancestors(entry.parent), entry.parent] : [];
}
