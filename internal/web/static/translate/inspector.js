// What stands beside the current line: its preview, findings and hints.
import { get, post } from '../api.js';
import { el, fill } from '../dom.js';
import { remedyControls } from '../remedies.js';
import { badge, button, errorNotice, notice } from '../widgets.js';
import { shownOf } from './store.js';
import { rawOf, translationText, trimmed, words } from './markup.js';
import { latest } from './timing.js';
import { Versions } from './versions.js';

/** @typedef {import('../api.js').Finding} Finding */
/** @typedef {import('./markup.js').Token} Token */
/** @typedef {import('./store.js').Line} Line */
/** @typedef {{source: string, forms: string[], note: string}} Term */
/** @typedef {{id: string, source: string, tokens: Token[], percent: number}} Match */
/** @typedef {{glossary: Term[], memory: Match[]}} Hints */

const typingDelay = 150;

export class Inspector {
  /** @type {Line | undefined} */
  #line;
  #hintsAreStale = true;
  /** The hints and the notes on show were drawn from this JSON. */
  #drawnHints = '';
  #drawnNotes = '';
  #drawnFindings = '';

  #picture = el('canvas', { role: 'img', 'aria-label': 'The line in the game’s text box', width: 0, height: 0 });
  #id = el('p', { class: 'muted mono id' });
  #findings = el('section', { class: 'findings', 'aria-live': 'polite' });
  /** A click on a hint leaves the focus and the selection in the editor. */
  #hints = el('div', { class: 'parts hints', onmousedown: (event) => event.preventDefault() });
  #notes = el('div', { class: 'parts notes' });
  #body = el('div', { class: 'parts' },
    section('Preview', [el('div', { class: 'boxes' }, this.#picture), this.#id]),
    this.#findings, this.#hints, this.#notes);
  #idle = el('p', { class: 'muted' }, 'Pick a line to see it in the game’s text box.');
  element = el('aside', { class: 'inspector', 'aria-label': 'About this line' }, this.#idle, this.#body);

  #update = latest((signal) => this.#fetchAll(signal), (error) => this.#showFailedReview(error));

  /**
   * @param {import('./sheet.js').Sheet} sheet
   * @param {import('./view.js').Languages} languages
   * @param {(comment: string) => unknown} onDismiss
   */
  constructor(sheet, languages, onDismiss) {
    this.sheet = sheet;
    this.editor = sheet.editor;
    this.languages = languages;
    this.onDismiss = onDismiss;
    this.versions = new Versions(sheet);
    this.#body.append(this.versions.element);
  }

  /** Follows the sheet's current line. */
  show() {
    const line = this.sheet.current?.line;
    const moved = line?.id !== this.#line?.id || line?.source !== this.#line?.source;
    this.#line = line;
    this.versions.show(line);
    this.#body.hidden = !line;
    this.#idle.hidden = Boolean(line);

    if (moved) {
      fill(this.#hints);
      this.#drawnHints = '';
      this.#hintsAreStale = true;
    }
    this.#update(moved ? 0 : typingDelay);
    if (!line) return;

    this.#id.textContent = line.id;
    this.#showNotes(line);
  }

  focusRemedy() {
    /** @type {HTMLElement | null} */
    const control = this.#findings.querySelector('.remedies > *');
    control?.focus();
  }

  /** Asks for the hints again too, since the glossary or other lines may have changed. */
  refresh() {
    this.#hintsAreStale = true;
    this.show();
  }

  /**
   * Puts one of the earlier translations into the editor, even if they are not on show yet.
   * @param {number} index
   */
  useMatch(index) {
    const line = this.#line;
    if (!line) return;

    /** @param {Hints} hints */
    const use = ({ memory }) => {
      if (memory[index]) this.editor.replaceAll(trimmed(memory[index].tokens, line.source));
    };
    if (this.#drawnHints) use(JSON.parse(this.#drawnHints));
    else this.sheet.waitFor(this.#fetchHints(line).then((hints) => () => use(hints), () => () => {}));
  }

  /**
   * The hints come last. They lie under the preview and the findings, which would push them from under the pointer.
   * @param {AbortSignal} signal
   */
  async #fetchAll(signal) {
    const entry = this.sheet.current;
    if (!entry) return;

    await this.#fetchReview(entry, signal);
    if (signal.aborted || !this.#hintsAreStale) return;

    try {
      const hints = await this.#fetchHints(entry.line, signal);
      if (!signal.aborted) this.#showHints(hints, entry.line);
    } catch (error) {
      if (signal.aborted) return;
      this.#drawnHints = '';
      fill(this.#hints, errorNotice(error));
    }
  }

  /**
   * @param {import('./store.js').Entry} entry
   * @param {AbortSignal} signal
   */
  async #fetchReview(entry, signal) {
    const { script, id } = entry.line;
    const { tokens, fuzzy } = shownOf(entry);
    const typed = this.editor.raw;
    /** @type {{tokens: Token[], findings: Finding[], preview: string, split?: Token[]}} */
    const review = await post('review', { script, id, target: rawOf(tokens), fuzzy }, { signal });
    const bitmap = await decodePicture(review.preview);
    if (signal.aborted) return;

    this.editor.recognise(review.tokens);
    this.#showPicture(bitmap);

    // A remedy's control would lose its click, or the focus, if it were drawn again.
    const wanted = JSON.stringify([id, rawOf(tokens), review.findings]);
    if (wanted === this.#drawnFindings) return;
    this.#drawnFindings = wanted;

    // The split is of the text that was reviewed, and must not replace any typed since.
    const { split } = review;
    const unchanged = () => this.sheet.current?.line.id === id && this.editor.raw === typed;
    const splitLine = split && (() => unchanged() && this.editor.replaceAll(split));
    fill(this.#findings, el('h3', {}, 'Checks'), this.#verdict(review.findings, { splitLine }));
  }

  /** @param {unknown} error */
  #showFailedReview(error) {
    this.#picture.height = 0;
    this.#drawnFindings = '';
    fill(this.#findings, errorNotice(error));
  }

  /** @param {ImageBitmap} bitmap */
  #showPicture(bitmap) {
    this.#picture.width = bitmap.width;
    this.#picture.height = bitmap.height;
    this.#picture.getContext('2d')?.drawImage(bitmap, 0, 0);
    bitmap.close();
  }

  /**
   * @param {Finding[]} findings
   * @param {import('../remedies.js').Actions} actions
   */
  #verdict(findings, actions) {
    if (findings.length > 0) {
      return findings.map((finding) => notice(finding.severity,
        el('strong', {}, finding.rule), ': ', finding.message, remedyControls([finding], actions)));
    }
    if (this.editor.raw) return notice('good', 'No problems found.');
    return el('p', { class: 'muted' }, 'Not translated yet: the preview shows the source.');
  }

  /**
   * @param {Line} line
   * @param {AbortSignal} [signal]
   * @returns {Promise<Hints>}
   */
  async #fetchHints({ script, id }, signal) {
    // The line just left may be the best match, so its save comes first.
    await this.sheet.store.idle();
    return get('hints', { script, id }, { signal });
  }

  /**
   * Draws only after a change, since a click is lost if its button is replaced halfway.
   * @param {Hints} hints
   * @param {Line} line
   */
  #showHints(hints, { source }) {
    this.#hintsAreStale = false;
    const wanted = JSON.stringify(hints);
    if (wanted === this.#drawnHints) return;

    this.#drawnHints = wanted;
    const { glossary, memory } = hints;
    fill(this.#hints,
      section('Glossary', glossary.map((term) => this.#term(term))),
      section('Earlier translations', memory.map((match, i) => this.#matchButton(match, i, source))));
  }

  /** @param {Term} term */
  #term({ source, forms, note }) {
    const buttons = forms.map((form) => button(form, () => this.editor.insert([words(form)]), {
      lang: this.languages.target,
      title: 'Insert this term',
    }));
    return el('div', { class: 'hint term' },
      el('span', { class: 'row' },
        el('span', { lang: this.languages.source }, source), forms.length > 0 && '→', buttons),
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
    const wanted = JSON.stringify([previousSource, note, comments]);
    if (wanted === this.#drawnNotes) return;

    this.#drawnNotes = wanted;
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
