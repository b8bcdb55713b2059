// The fields that take a path.
import { el } from '../dom.js';

/** @param {import('../widgets.js').Attributes} attributes */
export function pathInput(attributes) {
  return el('input', { spellcheck: 'false', ...attributes });
}

/**
 * Returns a typed path without the quotes that Windows' "Copy as path" adds.
 * @param {HTMLInputElement} input
 */
export function pathOf(input) {
  return input.value.trim().replace(/^"(.*)"$/, '$1');
}
