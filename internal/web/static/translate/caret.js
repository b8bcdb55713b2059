// Converts between the browser's selection and offsets in the raw text of a field.
import { rawOf, tokensOf } from './markup.js';

export class Caret {
  /**
   * @param {HTMLElement} field
   * @param {string} lineBreak
   */
  constructor(field, lineBreak) {
    this.field = field;
    this.lineBreak = lineBreak;
  }

  /**
   * Returns the start and the end of the selection, unless it is outside the field.
   * @returns {[number, number] | undefined}
   */
  range() {
    const selection = getSelection();
    if (!selection?.rangeCount) return undefined;

    const { commonAncestorContainer, startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
    if (!this.field.contains(commonAncestorContainer)) return undefined;
    return [this.#offsetOf(startContainer, startOffset), this.#offsetOf(endContainer, endOffset)];
  }

  /** @param {number} start is Infinity for the end of the text */
  select(start, end = start) {
    getSelection()?.setBaseAndExtent(...this.#pointAt(start), ...this.#pointAt(end));
  }

  /**
   * @param {Node} node
   * @param {number} offsetInNode
   */
  #offsetOf(node, offsetInNode) {
    const head = new Range();
    head.setStart(this.field, 0);
    head.setEnd(node, offsetInNode);
    return rawOf(tokensOf(head.cloneContents(), this.lineBreak)).length;
  }

  /**
   * @param {number} offset
   * @returns {[Node, number]}
   */
  #pointAt(offset) {
    const nodes = [...this.field.childNodes];
    let remaining = offset;
    for (const [i, node] of nodes.entries()) {
      if (node instanceof Text) {
        const raw = node.data.replaceAll('\n', this.lineBreak);
        if (remaining <= raw.length) {
          const shownBefore = raw.slice(0, Math.max(remaining, 0)).replaceAll(this.lineBreak, '\n');
          return [node, shownBefore.length];
        }
        remaining -= raw.length;
      } else {
        if (remaining <= 0 || node instanceof HTMLBRElement) return [this.field, i];
        remaining -= /** @type {HTMLElement} */ (node).dataset.raw?.length ?? 0;
      }
    }
    return [this.field, nodes.length];
  }
}
