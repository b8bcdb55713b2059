// A plain-text field whose codes are chips. Offsets count in the raw text.
// The browser does the typing and composing; every other edit is a splice here.
import { el, fill } from '../dom.js';
import { Caret } from './caret.js';
import { isForInputMethod, latinKey } from './keys.js';
import { cutOut, nodesOf, pieces, rawOf, tokensOf, words } from './markup.js';
import { UndoHistory } from './undo.js';

/** @typedef {import('./markup.js').Token} Token */

export class Editor {
  composing = false;
  /** @type {Token[]} They never hold half-composed text. */
  tokens = [];
  element = el('div', {
    class: 'editor text',
    contenteditable: 'plaintext-only',
    role: 'textbox',
    'aria-multiline': 'true',
    'aria-label': 'Translation',
  });

  #history = new UndoHistory();
  /** @type {WeakMap<object, UndoHistory>} */
  #historyOfLine = new WeakMap();
  #caretBeforeTyping = 0;

  /**
   * @param {string} lang
   * @param {string} lineBreak
   * @param {() => void} onChange
   */
  constructor(lang, lineBreak, onChange) {
    this.lineBreak = lineBreak;
    this.onChange = onChange;
    this.element.lang = lang;
    this.caret = new Caret(this.element, lineBreak);
    this.#listen();
  }

  get raw() {
    return rawOf(this.tokens);
  }

  get hasFocus() {
    return document.activeElement === this.element;
  }

  /**
   * Shows a line's text, and takes up that line's history again.
   * @param {Token[]} tokens
   * @param {object} line
   * @param {string} [lineBreak] as that line spells one
   */
  load(tokens, line, lineBreak = this.lineBreak) {
    this.lineBreak = lineBreak;
    this.caret.lineBreak = lineBreak;

    this.#history.leave(this.tokens);
    this.#history = this.#historyOfLine.get(line) ?? new UndoHistory();
    this.#historyOfLine.set(line, this.#history);
    this.#history.resume(tokens);

    this.#draw(tokens, Infinity);
  }

  focus() {
    if (this.hasFocus) return;
    this.element.focus({ preventScroll: true });
    this.caret.select(Infinity);
  }

  /**
   * Turns codes that were typed into chips.
   * @param {Token[]} tokens are vnkit's reading of the text
   */
  recognise(tokens) {
    if (this.composing || rawOf(tokens) !== this.raw) return;
    if (this.#chipsIn(tokens) !== this.#chipsIn(this.tokens)) this.#draw(tokens, ...this.#selection());
  }

  /**
   * Replaces a range, by default the selection.
   * @param {Token[]} tokens
   * @param {[number, number]} [range]
   */
  insert(tokens, [start, end] = this.#selection()) {
    if (this.composing || (start === end && tokens.length === 0)) return;

    const { before, after } = cutOut(this.tokens, start, end);
    this.#rewrite([...before, ...tokens], after, end);
  }

  /**
   * Adds a code, and deletes nothing. A style is wrapped around the selection.
   * @param {Token} code
   */
  insertCode(code) {
    const [start, end] = this.#selection();
    if (this.composing) return;

    if (code.end && start < end) {
      const { before: head, after } = cutOut(this.tokens, end, end);
      const { before, after: selected } = cutOut(head, start, start);
      this.#rewrite([...before, code, ...selected, { kind: code.kind, raw: code.end }], after, end);
      return;
    }

    const endsStyle = code.kind === 'style' && !code.end;
    const at = endsStyle ? end : start;
    this.insert([code], [at, at]);
  }

  /** @param {string} inputType is, for example, "deleteWordBackward" */
  delete(inputType) {
    const [start, end] = this.#selection();
    if (start === end) selectWhatIsDeleted(inputType);
    this.insert([]);
  }

  /** @param {Token[]} tokens */
  replaceAll(tokens) {
    this.insert(tokens, [0, this.raw.length]);
  }

  /**
   * Makes one edit that can be undone, and leaves the caret between head and tail.
   * @param {Token[]} head
   * @param {Token[]} tail
   * @param {number} caretBefore
   */
  #rewrite(head, tail, caretBefore) {
    this.#history.record({ tokens: this.tokens, caret: caretBefore });

    this.focus();
    this.#draw([...head, ...tail], rawOf(head).length);
    this.onChange();
  }

  #listen() {
    const { element } = this;
    element.addEventListener('beforeinput', (event) => this.#beforeInput(event));
    element.addEventListener('input', (event) => {
      if (!this.composing && !(/** @type {InputEvent} */ (event).isComposing)) this.#takeTyped();
    });

    element.addEventListener('compositionstart', () => {
      this.composing = true;
      this.#caretBeforeTyping = this.#selection()[0];
    });
    element.addEventListener('compositionend', () => {
      this.composing = false;
      this.#takeTyped();
    });

    element.addEventListener('keydown', (event) => this.#undoByKey(event));
    element.addEventListener('keypress', (event) => {
      // Only Shift+Enter breaks a line.
      if (event.key === 'Enter' && !event.shiftKey) event.preventDefault();
    });

    element.addEventListener('copy', (event) => this.#copy(event));
    element.addEventListener('cut', (event) => {
      if (this.#copy(event)) this.insert([]);
    });
    element.addEventListener('paste', (event) => this.#paste(event));
  }

  /** @param {InputEvent} event */
  #beforeInput(event) {
    const { inputType: type } = event;
    const text = event.data ?? '';
    if (this.composing || event.isComposing || !event.cancelable) return;

    // Plain typing and spelling corrections cannot harm a chip, so they are left to the browser.
    const [start, end] = this.#selection();
    this.#caretBeforeTyping = end;
    if (type === 'insertReplacementText' || (type === 'insertText' && start === end)) return;

    event.preventDefault();
    if (type === 'insertText') {
      this.insert([words(text)]);
    } else if (type === 'insertLineBreak' || type === 'insertParagraph') {
      this.insert([words(this.lineBreak)]);
    } else if (type.startsWith('history')) {
      this.#travel(type === 'historyUndo' ? 'undo' : 'redo');
    } else if (/^delete.*ward$/.test(type)) {
      this.delete(type);
    }
  }

  /** @param {KeyboardEvent} event */
  #undoByKey(event) {
    const key = latinKey(event).toLowerCase();
    const withControl = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (isForInputMethod(event) || !withControl || (key !== 'z' && key !== 'y')) return;

    event.preventDefault();
    this.#travel(key === 'z' && !event.shiftKey ? 'undo' : 'redo');
  }

  /**
   * Copies the selection as raw text, and returns whether there was any.
   * @param {ClipboardEvent} event
   */
  #copy(event) {
    event.preventDefault();
    const text = this.raw.slice(...this.#selection());
    if (text) event.clipboardData?.setData('text/plain', text);
    return text !== '';
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    event.preventDefault();
    const text = event.clipboardData?.getData('text/plain');
    if (text) this.insert([words(text.replace(/\r\n?|\n/g, this.lineBreak))]);
  }

  /** Takes in what the browser has put into the field. */
  #takeTyped() {
    const tokens = tokensOf(this.element, this.lineBreak);
    if (rawOf(tokens) === this.raw) return;

    this.#history.recordTyping({ tokens: this.tokens, caret: this.#caretBeforeTyping });
    this.tokens = tokens;
    this.onChange();
  }

  /** @param {'undo' | 'redo'} direction */
  #travel(direction) {
    const snapshot = this.#history.travel(direction, { tokens: this.tokens, caret: this.#selection()[1] });
    if (!snapshot) return;

    this.#draw(snapshot.tokens, snapshot.caret);
    this.onChange();
  }

  /**
   * @param {Token[]} tokens
   * @param {number} start
   */
  #draw(tokens, start, end = start) {
    // Without the br, an empty last line has no height.
    fill(this.element, nodesOf(tokens, this.lineBreak), el('br'));
    this.element.normalize();

    this.tokens = tokensOf(this.element, this.lineBreak);
    if (this.hasFocus) this.caret.select(start, end);
  }

  /**
   * Returns the selected range, or the end of the text if the selection is elsewhere.
   * @returns {[number, number]}
   */
  #selection() {
    return this.caret.range() ?? [this.raw.length, this.raw.length];
  }

  /**
   * Returns the chips among tokens as one string, for comparing.
   * @param {Token[]} tokens
   */
  #chipsIn(tokens) {
    const chips = pieces(tokens, this.lineBreak).filter((piece) => piece.kind !== 'text');
    return chips.map((piece) => piece.raw).join('\0');
  }
}

/**
 * Stretches the selection over what a deletion would take, since the browser knows where words and rows end.
 * @param {string} inputType is, for example, "deleteWordBackward"
 */
function selectWhatIsDeleted(inputType) {
  let unit = 'character';
  if (inputType.includes('Word')) unit = 'word';
  if (inputType.includes('Line')) unit = 'lineboundary';

  getSelection()?.modify('extend', inputType.endsWith('Backward') ? 'backward' : 'forward', unit);
}
