import { el } from '../dom.js';

/** @returns {import('../main.js').View} */
export function browseView() {
  return { element: el('section'), show() {} };
}
