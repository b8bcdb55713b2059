import { el } from '../dom.js';

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  return el('label', { class: 'field' }, el('span', {}, label), control, hint && el('span', { class: 'muted' }, hint));
}

/**
 * Returns a typed path without the quotes that Windows' "Copy as path" adds.
 * @param {HTMLInputElement} input
 */
export function pathOf(input) {
  return input.value.trim().replace(/^"(.*)"$/, '$1');
}
