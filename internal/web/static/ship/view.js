import { el } from '../dom.js';

/** @returns {import('../main.js').View} */
export function shipView() {
  return { element: el('section'), show() {} };
}
