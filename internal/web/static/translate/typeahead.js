// Keeps keys and text for a line that is still on its way, and plays them back in order once it has come.
// Meanwhile the editor is an empty field that belongs to no line, so that nothing can land on the line just left.
import { el } from '../dom.js';
import { button } from '../widgets.js';
import { chordName, isForInputMethod } from './keys.js';
import { rawOf } from './markup.js';

/** @typedef {import('./markup.js').Token[] | (() => unknown)} Step It is text to type, or what a key does. */

/** @type {Record<string, [direction: string, unit: string]>} */
const caretMoves = {
  Left: ['left', 'character'],
  Right: ['right', 'character'],
  'Ctrl+Left': ['left', 'word'],
  'Ctrl+Right': ['right', 'word'],
  Home: ['backward', 'lineboundary'],
  End: ['forward', 'lineboundary'],
};

export class TypeAhead {
  /** @type {Step[] | undefined} */
  #steps;
  /** Shows text that was typed for a line which never came. */
  strays = el('div', { class: 'remarks' });

  /** @param {import('./editor.js').Editor} editor */
  constructor(editor) {
    this.editor = editor;
    editor.element.addEventListener('keydown', (event) => this.#keepEditingKey(event));
  }

  get isWaiting() {
    return this.#steps !== undefined;
  }

  /** Says whether anything has been typed that no line has yet. */
  get holdsInput() {
    return this.isWaiting && Boolean(this.#steps?.length || this.editor.raw || this.editor.composing);
  }

  start() {
    if (this.#steps) return;

    this.#steps = [];
    this.editor.load([], {});
  }

  /**
   * Takes a step now, or keeps it if the line has not come.
   * @param {Step} step
   */
  inTurn(step) {
    if (this.#steps) this.#steps.push(...this.#takeField(), step);
    else if (typeof step === 'function') step();
    else this.editor.insert(step);
  }

  /** @param {Step} step goes before all that are kept */
  putFirst(step) {
    this.#steps?.unshift(step);
  }

  /** Ends the wait, and returns the steps that were kept. */
  stop() {
    const steps = this.#steps ? [...this.#steps, ...this.#takeField()] : [];
    this.#steps = undefined;
    return steps;
  }

  /** @param {Step[]} steps are those that no line will get */
  showStray(steps) {
    const text = steps.flatMap((step) => (typeof step === 'function' ? [] : [rawOf(step)])).join('\n');
    if (!text) return;

    const stray = el('div', { class: 'notice warning row stray', role: 'alert' });
    stray.append(
      el('span', { class: 'grow text' }, 'This was typed while no line was open, and is not saved: ',
        el('strong', { lang: this.editor.element.lang }, text)),
      button('Close', () => stray.remove()));
    this.strays.append(stray);
  }

  /** @returns {Step[]} */
  #takeField() {
    const { tokens } = this.editor;
    if (!rawOf(tokens)) return [];

    this.editor.load([], {});
    return [tokens];
  }

  /**
   * Keeps the keys that are meant for the text which the line has already.
   * @param {KeyboardEvent} event
   */
  #keepEditingKey(event) {
    if (!this.#steps || !event.key || isForInputMethod(event)) return;

    const step = this.#editingStep(chordName(event));
    if (!step) return;

    event.preventDefault();
    this.inTurn(step);
  }

  /**
   * @param {string} chord
   * @returns {Step | undefined}
   */
  #editingStep(chord) {
    const { editor } = this;
    if (chord === 'Ctrl+A') return () => editor.caret.select(0, Infinity);
    if (chord === 'Backspace' && !editor.raw) return () => editor.delete('deleteContentBackward');
    if (chord === 'Delete') return () => editor.delete('deleteContentForward');

    const move = caretMoves[chord.replace('Shift+', '')];
    return move && (() => getSelection()?.modify(chord.includes('Shift+') ? 'extend' : 'move', ...move));
  }
}
