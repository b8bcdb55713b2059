// One row of the sheet: who speaks, the source and the translation.
import { el, fill } from '../dom.js';
import { badge } from '../widgets.js';
import { nodesOf, rawOf, translationText, trimmed } from './markup.js';
import { isStuck, shownOf } from './store.js';

/** @typedef {import('./store.js').Entry} Entry */
/** @typedef {import('./store.js').Line} Line */

export class Row {
  #who = el('div', { class: 'who' });
  #source = el('div', { class: 'source text' }, el('span', { class: 'muted' }, 'Loading the line…'));
  target = el('div', { class: 'target' });
  element = el('div', { class: 'line' }, this.#who, this.#source, this.target);

  /** @param {import('./view.js').Languages} languages */
  constructor(languages) {
    this.languages = languages;
    this.#source.lang = languages.source;
  }

  /**
   * @param {Entry} entry
   * @param {boolean} isCurrent leaves the translation to the editor
   */
  draw(entry, isCurrent) {
    this.element.ariaCurrent = isCurrent ? 'true' : null;
    fill(this.#who, this.#speaker(entry.line), badges(entry));
    fill(this.#source, nodesOf(sourceTokens(entry.line), entry.line.line_break));
    if (!isCurrent) fill(this.target, this.#translation(entry));
  }

  /** @param {Line} line */
  #speaker({ speaker, kind }) {
    if (!speaker) return el('span', { class: 'muted clip' }, kind);
    return el('strong', { class: 'clip', lang: this.languages.source, title: speaker }, speaker);
  }

  /** @param {Entry} entry */
  #translation(entry) {
    const { tokens } = shownOf(entry);
    if (!rawOf(tokens)) return el('div', { class: 'text blank' }, 'Not translated');
    return translationText('div', tokens, { ...this.languages, lineBreak: entry.line.line_break });
  }
}

/**
 * Replaces an element's children, but leaves one of them in place, since moving it would end a composition in it.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 * @param {HTMLElement} [kept]
 */
export function replaceAround(parent, children, kept) {
  if (!kept) {
    fill(parent, children);
    return;
  }

  for (const child of [...parent.children]) {
    if (child !== kept) child.remove();
  }
  const at = children.indexOf(kept);
  kept.before(...children.slice(0, at));
  kept.after(...children.slice(at + 1));
}

/** @param {Entry} entry */
function badges(entry) {
  const { findings } = entry.line;
  const severity = findings.some((finding) => finding.severity === 'error') ? 'error' : 'warning';
  const messages = findings.map((finding) => finding.message).join('\n');
  return [
    isStuck(entry) && badge('error', 'not saved'),
    shownOf(entry).fuzzy && badge('warning', 'draft'),
    entry.line.reviewed === true && !entry.unsaved && badge('good', 'reviewed', 'An edit takes the review away.'),
    findings.length > 0 && badge(severity, severity, messages),
  ];
}

/** @param {Line} line */
export function sourceTokens(line) {
  return trimmed(line.source_tokens, line.source);
}
