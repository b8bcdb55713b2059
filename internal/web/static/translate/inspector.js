// What stands beside the current line: its preview, findings and hints.
import { get, post } from '../api.js';
import { el, fill } from '../dom.js';
import { badge, button, errorNotice, notice } from '../widgets.js';
import { translationText, trimmed, words } from './markup.js';
import { latest } from './timing.js';

/** @typedef {import('../api.js').Finding} Finding */
/** @typedef {import('./markup.js').Token} Token */
/** @typedef {import('./store.js').Line} Line */
/** @typedef {{source: string, target: string, note: string}} Term */
/** @typedef {{id: string, source: string, tokens: Token[], percent: number}} Match */

const typingDelay = 150;

export class Inspector {
  /** @type {Line | undefined} */
  #line;

  #picture = el('canvas', { role: 'img', 'aria-label': 'The line in the game’s text box', width: 0, height: 0 });
  #id = el('p', { class: 'muted mono id' });
  #findings = el('section', { class: 'findings', 'aria-live': 'polite' });
  #hints = el('div', { class: 'parts hints' });
  #notes = el('div', { class: 'parts notes' });
  #body = el('div', { class: 'parts' },
    section('Preview', [this.#picture, this.#id]), this.#findings, this.#hints, this.#notes);
  #idle = el('p', { class: 'muted' }, 'Pick a line to see it in the game’s text box.');
  element = el('aside', { class: 'inspector', 'aria-label': 'About this line' }, this.#idle, this.#body);

  #review = latest((signal) => this.#fetchReview(signal), (error) => this.#showFailedReview(error));
  #suggest = latest((signal) => this.#fetchHints(signal), (error) => fill(this.#hints, errorNotice(error)));

  /**
   * @param {import('./editor.js').Editor} editor
   * @param {import('./view.js').Languages} languages
   * @param {(comment: string) => unknown} onDismiss
   */
  constructor(editor, languages, onDismiss) {
    this.editor = editor;
    this.languages = languages;
    this.onDismiss = onDismiss;
  }

  /** @param {Line} [line] */
  show(line) {
    const moved = line?.id !== this.#line?.id || line?.source !== this.#line?.source;
    this.#line = line;
    this.#body.hidden = !line;
    this.#idle.hidden = Boolean(line);

    this.#review(moved ? 0 : typingDelay);
    if (moved) {
      fill(this.#hints);
      this.#suggest(typingDelay);
    }
    if (!line) return;

    this.#id.textContent = line.id;
    this.#showNotes(line);
  }

  /**
   * Puts one of the earlier translations on show into the editor.
   * @param {number} index
   */
  useMatch(index) {
    const match = this.#hints.querySelectorAll('.match')[index];
    if (match instanceof HTMLElement) match.click();
  }

  /** @param {AbortSignal} signal */
  async #fetchReview(signal) {
    if (!this.#line) return;

    const { script, id } = this.#line;
    /** @type {{tokens: Token[], findings: Finding[], preview: string}} */
    const review = await post('review', { script, id, target: this.editor.raw }, { signal });
    const bitmap = await decodePicture(review.preview);
    if (signal.aborted) return;

    this.editor.recognise(review.tokens);
    this.#showPicture(bitmap);
    fill(this.#findings, el('h3', {}, 'Checks'), this.#verdict(review.findings));
  }

  /** @param {unknown} error */
  #showFailedReview(error) {
    this.#picture.height = 0;
    fill(this.#findings, errorNotice(error));
  }

  /** @param {ImageBitmap} bitmap */
  #showPicture(bitmap) {
    this.#picture.width = bitmap.width;
    this.#picture.height = bitmap.height;
    this.#picture.getContext('2d')?.drawImage(bitmap, 0, 0);
    bitmap.close();
  }

  /** @param {Finding[]} findings */
  #verdict(findings) {
    if (findings.length > 0) {
      return findings.map(({ severity, rule, message }) => notice(severity, el('strong', {}, rule), ': ', message));
    }
    if (this.editor.raw) return notice('good', 'No problems found.');
    return el('p', { class: 'muted' }, 'Not translated yet: the preview shows the source.');
  }

  /** @param {AbortSignal} signal */
  async #fetchHints(signal) {
    if (!this.#line) return;

    const { script, id, source } = this.#line;
    /** @type {{glossary: Term[], memory: Match[]}} */
    const { glossary, memory } = await get('hints', { script, id }, { signal });
    if (signal.aborted) return;

    fill(this.#hints,
      section('Glossary', glossary.map((term) => this.#termButton(term))),
      section('Earlier translations', memory.map((match, i) => this.#matchButton(match, i, source))));
  }

  /** @param {Term} term */
  #termButton({ source, target, note }) {
    const onclick = () => this.editor.insert([words(target)]);
    return el('button', { class: 'hint', title: 'Insert this term', onclick },
      el('span', {},
        el('span', { lang: this.languages.source }, source),
        ' → ',
        el('strong', { lang: this.languages.target }, target)),
      note && el('small', { class: 'muted' }, note));
  }

  /**
   * @param {Match} match
   * @param {number} index
   * @param {string} source is that of the current line
   */
  #matchButton(match, index, source) {
    const tokens = trimmed(match.tokens, source);
    const onclick = () => this.editor.replaceAll(tokens);
    return el('button', { class: 'hint match', title: `Use the translation of ${match.id}`, onclick },
      el('span', { class: 'row' },
        badge(match.percent === 100 ? 'good' : '', `${match.percent}%`),
        el('small', { class: 'grow clip muted', lang: this.languages.source }, match.source),
        el('kbd', {}, `Ctrl+${index + 1}`)),
      translationText('span', tokens, this.languages));
  }

  /** @param {Line} line */
  #showNotes({ previous_source: previousSource, note, comments }) {
    const previous = el('p', { class: 'notice', lang: this.languages.source }, previousSource);
    fill(this.#notes,
      previousSource !== '' && section('Previous source', [previous]),
      section('Comments', [note, ...comments].filter(Boolean).map((comment) => this.#comment(comment))));
  }

  /** @param {string} text */
  #comment(text) {
    const dismiss = button('Dismiss', () => this.onDismiss(text), { title: 'Remove this comment from the file' });
    return el('div', { class: 'notice row' },
      el('span', { class: 'grow' }, text),
      text.startsWith('conflict: ') && dismiss);
  }
}

/**
 * Returns a section, unless it would be empty.
 * @param {string} title
 * @param {Node[]} content
 */
function section(title, content) {
  return content.length > 0 && el('section', {}, el('h3', {}, title), content);
}

/** @param {string} base64 */
function decodePicture(base64) {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  return createImageBitmap(new Blob([bytes]));
}
