// A plain-text field whose codes are chips. Offsets count in the raw text.
// The browser does the typing and composing; every other edit is a splice here.
import { el, fill } from '../dom.js';
import { nodesOf, pieces, rawOf, words } from './markup.js';

/** @typedef {import('./markup.js').Token} Token */
/** @typedef {{tokens: Token[], caret: number}} Snapshot */

const longestUndo = 500;
const typingPause = 800; // ms; keys closer together are undone together

/** @param {KeyboardEvent} event */
export const isForInputMethod = (event) => event.isComposing || event.keyCode === 229;

/**
 * The key's name, which on a Cyrillic or Greek layout is the Latin letter in its place.
 * @param {KeyboardEvent} event
 */
export const latinKey = ({ key, code }) => (/^[^ -~]$/.test(key) && code.match(/^Key(.)$/)?.[1]) || key;

export class Editor {
  composing = false;
  /** @type {Token[]} Never holds half-composed text. */
  tokens = [];
  /** @type {Snapshot[]} */
  #past = [];
  /** @type {Snapshot[]} */
  #future = [];
  /** @type {object | undefined} */
  #line;
  /** @type {WeakMap<object, {past: Snapshot[], future: Snapshot[], tokens: Token[]}>} */
  #left = new WeakMap();
  /** @type {string[] | undefined} */
  #held;
  #caretBefore = 0;
  #typedAt = 0;

  /**
   * @param {string} lang
   * @param {string} lineBreak
   * @param {() => void} onChange
   */
  constructor(lang, lineBreak, onChange) {
    this.lineBreak = lineBreak;
    this.onChange = onChange;
    this.element = el('div', {
      class: 'editor text', contenteditable: 'plaintext-only', role: 'textbox', 'aria-multiline': 'true', 'aria-label': 'Translation', lang,
      onbeforeinput: (event) => this.#beforeInput(event),
      oninput: (event) => this.composing || event.isComposing || this.#typed(),
      oncompositionstart: () => {
        this.composing = true;
        this.#caretBefore = this.#selection()[0];
      },
      oncompositionend: () => {
        this.composing = false;
        this.#typed();
      },
      onkeydown: (event) => this.#key(event),
      onkeypress: (event) => event.key === 'Enter' && !event.shiftKey && event.preventDefault(), // only Shift+Enter breaks a line
      oncopy: (event) => this.#copy(event),
      oncut: (event) => this.#copy(event) && this.insert([]),
      onpaste: (event) => {
        event.preventDefault();
        const text = event.clipboardData.getData('text/plain');
        if (text) this.insert([words(text.replace(/\r\n?|\n/g, lineBreak))]);
      },
    });
  }

  get raw() {
    return rawOf(this.tokens);
  }

  /**
   * @param {Token[]} tokens
   * @param {object} line whose history is taken up again
   */
  load(tokens, line) {
    if (this.#line) this.#left.set(this.#line, { past: this.#past, future: this.#future, tokens: this.tokens });
    const left = this.#left.get(line) ?? { past: [], future: [], tokens };
    [this.#line, this.#past, this.#future, this.tokens] = [line, left.past, left.future, left.tokens];
    // Typed text that the file's has replaced can still be had back.
    if (left.past.length > 0 && this.raw.trim() !== rawOf(tokens).trim()) this.#remember(Infinity);
    this.#typedAt = 0;
    this.#draw(tokens, Infinity);
  }

  /** Keeps what is typed from now on for a line that is still on its way. */
  hold() {
    this.#held ??= [];
  }

  /** Types what was held. */
  release() {
    const text = this.#held?.join('');
    this.#held = undefined;
    if (text) this.insert([words(text)]);
  }

  focus() {
    if (document.activeElement === this.element) return;
    this.element.focus({ preventScroll: true });
    this.#select(Infinity, Infinity);
  }

  /** @param {Token[]} tokens vnkit's reading of the text, by which typed codes become chips */
  recognise(tokens) {
    if (this.composing || rawOf(tokens) !== this.raw) return;
    const chips = (/** @type {Token[]} */ list) => pieces(list, this.lineBreak).flatMap((piece) => (piece.kind === 'text' ? [] : [piece.raw])).join('\0');
    if (chips(tokens) === chips(this.tokens)) return;
    const [start, end] = this.#selection();
    this.#draw(tokens, start, end);
  }

  /**
   * Replaces a range, by default the selection.
   * @param {Token[]} tokens
   * @param {[number, number]} [range]
   */
  insert(tokens, [start, end] = this.#selection()) {
    if (this.composing || (start === end && tokens.length === 0)) return;
    /** @type {Token[][]} */
    const [before, after] = [[], []];
    const cutRubies = new Set();
    let at = 0;
    for (const token of this.tokens) {
      if (token.kind === 'text') {
        before.push(words(token.raw.slice(0, Math.max(start - at, 0))));
        after.push(words(token.raw.slice(Math.max(end - at, 0))));
      } else if (at + token.raw.length <= start) before.push(token);
      else if (at >= end) after.push(token);
      else if (token.ruby) cutRubies.add(token.ruby);
      at += token.raw.length;
    }
    const kept = (/** @type {Token} */ token) => !cutRubies.has(token.ruby);
    const head = [...before.filter(kept), ...tokens];
    this.#remember(end);
    this.focus();
    this.#draw([...head, ...after.filter(kept)], rawOf(head).length);
    this.onChange();
  }

  /** @param {Token[]} tokens */
  replaceAll(tokens) {
    this.insert(tokens, [0, this.raw.length]);
  }

  /** @param {InputEvent} event */
  #beforeInput(event) {
    const type = event.inputType;
    if (this.composing || event.isComposing || !event.cancelable) return;
    if (this.#held) {
      if (type === 'deleteContentBackward') this.#held.pop();
      else this.#held.push(type === 'insertLineBreak' ? this.lineBreak : (event.data ?? ''));
      return event.preventDefault();
    }
    const [start, end] = this.#selection();
    this.#caretBefore = end;
    if (type === 'insertReplacementText' || (type === 'insertText' && start === end)) return;
    event.preventDefault();
    if (type === 'insertText') this.insert([words(event.data ?? '')]);
    else if (type === 'insertLineBreak' || type === 'insertParagraph') this.insert([words(this.lineBreak)]);
    else if (type.startsWith('history')) this.#travel(type === 'historyUndo');
    else if (/^delete.*ward$/.test(type)) {
      const unit = type.includes('Word') ? 'word' : type.includes('Line') ? 'lineboundary' : 'character';
      if (start === end) getSelection()?.modify('extend', type.endsWith('Backward') ? 'backward' : 'forward', unit);
      this.insert([]);
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = latinKey(event).toLowerCase();
    if (isForInputMethod(event) || event.altKey || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    this.#travel(key === 'z' && !event.shiftKey);
  }

  /** @param {ClipboardEvent} event */
  #copy(event) {
    const text = this.raw.slice(...this.#selection());
    event.preventDefault();
    if (text) event.clipboardData?.setData('text/plain', text);
    return text !== '';
  }

  #typed() {
    const tokens = this.#read(this.element);
    if (rawOf(tokens) === this.raw) return;
    if (performance.now() - this.#typedAt > typingPause) this.#remember(this.#caretBefore);
    this.#typedAt = performance.now();
    this.tokens = tokens;
    this.onChange();
  }

  /** @param {number} caret */
  #remember(caret) {
    this.#past = [...this.#past.slice(-longestUndo), { tokens: this.tokens, caret }];
    this.#future = [];
    this.#typedAt = 0;
  }

  /** @param {boolean} back */
  #travel(back) {
    const snapshot = (back ? this.#past : this.#future).pop();
    if (!snapshot) return;
    (back ? this.#future : this.#past).push({ tokens: this.tokens, caret: this.#selection()[1] });
    this.#typedAt = 0;
    this.#draw(snapshot.tokens, snapshot.caret);
    this.onChange();
  }

  /**
   * @param {Node} parent
   * @returns {Token[]}
   */
  #read(parent) {
    return [...parent.childNodes].flatMap((node) => {
      if (node instanceof Text) return [words(node.data.replaceAll('\n', this.lineBreak))];
      const { kind, raw, ruby } = /** @type {HTMLElement} */ (node).dataset;
      return kind && raw ? [{ kind, raw, ruby }] : this.#read(node);
    });
  }

  /**
   * @param {Token[]} tokens
   * @param {number} start
   */
  #draw(tokens, start, end = start) {
    fill(this.element, nodesOf(tokens, this.lineBreak), el('br')); // without the br, an empty last line has no height
    this.element.normalize();
    this.tokens = this.#read(this.element);
    if (document.activeElement === this.element) this.#select(start, end);
  }

  /** @returns {[number, number]} */
  #selection() {
    const selection = getSelection();
    const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
    if (!range || !this.element.contains(range.commonAncestorContainer)) return [this.raw.length, this.raw.length];
    const offsetOf = (/** @type {Node} */ node, /** @type {number} */ offset) => {
      const head = new Range();
      head.setStart(this.element, 0);
      head.setEnd(node, offset);
      return rawOf(this.#read(head.cloneContents())).length;
    };
    return [offsetOf(range.startContainer, range.startOffset), offsetOf(range.endContainer, range.endOffset)];
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  #select(start, end) {
    getSelection()?.setBaseAndExtent(...this.#point(start), ...this.#point(end));
  }

  /**
   * @param {number} offset
   * @returns {[Node, number]}
   */
  #point(offset) {
    const nodes = [...this.element.childNodes];
    for (const [i, node] of nodes.entries()) {
      if (node instanceof Text) {
        const raw = node.data.replaceAll('\n', this.lineBreak);
        if (offset <= raw.length) return [node, raw.slice(0, Math.max(offset, 0)).replaceAll(this.lineBreak, '\n').length];
        offset -= raw.length;
      } else if (offset <= 0 || node instanceof HTMLBRElement) return [this.element, i];
      else offset -= /** @type {HTMLElement} */ (node).dataset.raw?.length ?? 0;
    }
    return [this.element, nodes.length];
  }
}
