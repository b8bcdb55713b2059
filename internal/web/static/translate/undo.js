// Undo and redo for one line.
import { rawOf } from './markup.js';

/** @typedef {import('./markup.js').Token} Token */
/** @typedef {{tokens: Token[], caret: number}} Snapshot */

const longestUndo = 500;
/** Keys that come closer together than this many milliseconds are undone together. */
const typingPause = 800;

export class UndoHistory {
  /** @type {Snapshot[]} */
  #past = [];
  /** @type {Snapshot[]} */
  #future = [];
  /** @type {Token[]} */
  #tokensWhenLeft = [];
  #typedAt = 0;

  /** @param {Snapshot} before is the text before an edit */
  record(before) {
    this.#past = [...this.#past.slice(-longestUndo), before];
    this.#future = [];
    this.#typedAt = 0;
  }

  /** @param {Snapshot} before is the text before a key */
  recordTyping(before) {
    if (performance.now() - this.#typedAt > typingPause) this.record(before);
    this.#typedAt = performance.now();
  }

  /**
   * Takes one step, and returns the text to show, if there is a step to take.
   * @param {'undo' | 'redo'} direction
   * @param {Snapshot} present
   */
  travel(direction, present) {
    const [from, to] = direction === 'undo' ? [this.#past, this.#future] : [this.#future, this.#past];
    if (from.length === 0) return undefined;

    to.push(present);
    this.#typedAt = 0;
    return from.pop();
  }

  /** @param {Token[]} tokens are what the editor holds as it leaves the line */
  leave(tokens) {
    this.#tokensWhenLeft = tokens;
  }

  /** @param {Token[]} tokens are what the line holds as the editor comes back */
  resume(tokens) {
    // Typed text that the file's has replaced can still be had back.
    const wasReplaced = rawOf(this.#tokensWhenLeft).trim() !== rawOf(tokens).trim();
    if (this.#past.length > 0 && wasReplaced) this.record({ tokens: this.#tokensWhenLeft, caret: Infinity });
    this.#typedAt = 0;
  }
}
