import { el } from '../dom.js';

/** @returns {import('../main.js').View} */
export function translateView() {
  return { element: el('section'), show() {} };
}
