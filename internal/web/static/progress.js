// Adds up and draws how far the translation has come.
import { el } from './dom.js';

/** @typedef {import('./api.js').Progress} Progress */

/**
 * @param {Progress[]} parts
 * @returns {Progress}
 */
export function totalOf(parts) {
  const total = {
    lines: 0, translated: 0, reviewed: 0, fuzzy: 0, words: 0, translated_words: 0, errors: 0, warnings: 0,
  };
  const names = /** @type {(keyof Progress)[]} */ (Object.keys(total));
  for (const part of parts) {
    for (const name of names) total[name] += part[name];
  }
  return total;
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function percentOf(part, whole) {
  return (100 * part) / Math.max(whole, 1);
}

/** @param {Progress} progress */
export function meter({ lines, translated, fuzzy }) {
  return el('div', { class: 'meter', role: 'img', 'aria-label': `${translated} of ${lines} lines translated` },
    meterPart('done', percentOf(translated, lines)),
    meterPart('fuzzy', percentOf(fuzzy, lines)));
}

/**
 * @param {string} name
 * @param {number} percent
 */
function meterPart(name, percent) {
  const part = el('span', { class: name });
  part.style.width = `${percent}%`;
  return part;
}
