// Shows the game's text that the project does not offer.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { errorNotice, muted, notice } from '../widgets.js';
import { dialogOf, listOf } from './dialog.js';

/** @typedef {{file: string, offset: number, encoding: string, text: string}} Sample */
/** @typedef {{language: string, runs: number, files: number, samples: Sample[]}} Text */
/**
 * @typedef {{extension: string, class: string, files: number, searched: boolean, remark: string, text: Text[]}} Kind
 */

export class CoverageDialog {
  #report = el('div', { class: 'stack' });
  #status = el('div', { role: 'status' });
  element = dialogOf('Text that is not offered', [this.#status, this.#report]);

  async open() {
    // The search reads the whole game, so it ends with the dialog.
    const search = new AbortController();
    this.element.addEventListener('close', () => search.abort(), { once: true });

    fill(this.#status, muted('Searching the game’s files…'));
    fill(this.#report);
    this.element.showModal();

    try {
      this.#show(await get('coverage', {}, { signal: search.signal }));
    } catch (error) {
      if (!search.signal.aborted) fill(this.#status, errorNotice(error));
    }
  }

  /** @param {{kinds: Kind[], skipped: string[]}} report */
  #show({ kinds, skipped }) {
    const withText = kinds.filter(({ text }) => text.length > 0);
    const others = kinds.filter(({ text }) => text.length === 0);
    const unsearched = others.filter(({ searched }) => !searched)
      .map((kind) => [nameOf(kind), kind.remark].filter(Boolean).join(': '));

    fill(this.#status, withText.length > 0
      ? notice('warning', `Text was found in ${count(withText.length, 'kind')} of file. It stays as it is in a patch.`)
      : notice('good', 'No text was found that is not offered.'));
    fill(this.#report,
      withText.map(kindSection),
      listOf('Not searched', [...unsearched, ...skipped]),
      listOf('Searched, with nothing left over', others.filter(({ searched }) => searched).map(nameOf)));
  }
}

/**
 * Returns words such as "12 pictures (.tga)".
 * @param {Kind} kind
 */
function nameOf(kind) {
  return `${count(kind.files, kind.class === 'other' ? 'file' : kind.class)} (${kind.extension || 'no extension'})`;
}

/** @param {Kind} kind */
function kindSection(kind) {
  return el('section', { class: 'option' },
    el('strong', {}, nameOf(kind)),
    muted(kind.remark || 'Not explained. See whether a player reads it.'),
    kind.text.map(textList));
}

/** @param {Text} text */
function textList({ language, runs, files, samples }) {
  const name = language === 'japanese' ? 'Japanese' : 'Latin letters';
  const lines = samples.map(({ file, offset, text }) => `“${text}” in ${file} at 0x${offset.toString(16)}`);
  return listOf(`${name}: ${count(runs, 'run')} in ${count(files, 'file')}`, lines, { open: true });
}
