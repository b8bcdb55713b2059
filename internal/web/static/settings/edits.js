// The settings as they are saved, and what has been changed in them since.

/** @typedef {{key: string[], value: number, set: boolean}} Size */
/** @typedef {{name: string, unit: string, inferred: boolean, width: Size, lines: Size}} Box */
/** @typedef {{titles: string[][] | null, header: string[], rows: string[][]}} Glossary */
/**
 * @typedef {object} Form
 * @property {{settings: string, glossary: string}} versions
 * @property {boolean} takes_font
 * @property {boolean} takes_grow
 * @property {boolean} shows_font
 * @property {string[]} fonts
 * @property {Record<string, string | number>} characters
 * @property {boolean | null} look_alikes
 * @property {boolean} wrap
 * @property {boolean} split
 * @property {boolean} grow
 * @property {Box[]} boxes
 * @property {string} game_dir
 * @property {Glossary | null} glossary is null if it cannot be read
 * @property {string[] | null} errors
 * @property {string[] | null} remedies
 */
/** @typedef {string | number | boolean | null} Value Null is a setting that is not set. */

export class Edits {
  /** @type {Map<string, {key: string[], value: Value}>} */
  changes = new Map();
  /** @type {string[] | null} */
  fonts = null;
  /** @type {Glossary | null} */
  glossary = null;
  gameDir = '';

  /**
   * @param {Form} form
   * @param {() => unknown} changed is to be called after each change
   */
  constructor(form, changed) {
    this.form = form;
    this.changed = changed;
  }

  get any() {
    return this.changes.size > 0 || Boolean(this.fonts || this.glossary || this.gameDir);
  }

  get proposal() {
    const { form, fonts, glossary, gameDir } = this;
    return { versions: form.versions, changes: [...this.changes.values()], fonts, glossary, game_dir: gameDir };
  }

  /**
   * @param {string[]} key
   * @param {Value} saved
   */
  get(key, saved) {
    const change = this.changes.get(JSON.stringify(key));
    return change ? change.value : saved;
  }

  /**
   * @param {string[]} key
   * @param {Value} saved
   * @param {Value} value
   */
  set(key, saved, value) {
    if (value === saved) this.changes.delete(JSON.stringify(key));
    else this.changes.set(JSON.stringify(key), { key, value });
    this.changed();
  }

  /** @param {string[]} fonts */
  setFonts(fonts) {
    this.fonts = JSON.stringify(fonts) === JSON.stringify(this.form.fonts) ? null : fonts;
    this.changed();
  }

  /** @param {Glossary} glossary */
  setGlossary(glossary) {
    this.glossary = glossary;
    this.changed();
  }
}
