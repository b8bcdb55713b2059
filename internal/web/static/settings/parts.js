// What the cards of Settings are made of.
import { el } from '../dom.js';

/** @typedef {import('../dom.js').Child} Child */

/**
 * @param {string} title
 * @param {string} text says what the card is for
 * @param {...(Child | Child[])} content
 */
export function card(title, text, ...content) {
  return el('section', { class: 'card stack', 'aria-label': title },
    el('h2', {}, title), el('p', { class: 'muted' }, text), ...content);
}

/**
 * @param {string} name is for screen readers
 * @param {string[]} headings
 * @param {HTMLElement} body
 */
export function table(name, headings, body) {
  const head = el('tr', {}, headings.map((text) => (text ? el('th', { scope: 'col' }, text) : el('td'))));
  return el('table', { 'aria-label': name }, el('thead', {}, head), body);
}

/**
 * @param {Child | Child[]} heading
 * @param {...Child} cells
 */
export function tableRow(heading, ...cells) {
  return el('tr', {}, el('th', { scope: 'row' }, heading), cells.map((cell) => el('td', {}, cell)));
}

/** @param {HTMLElement | null | undefined} control */
export function reveal(control) {
  control?.focus({ preventScroll: true });
  control?.scrollIntoView({ block: 'center' });
}
