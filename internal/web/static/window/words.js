// The window's phrases, in the patch's language, and the small parts that are made of them.
import { el } from '../dom.js';

/** @typedef {{key: string, details: string[]}} Trouble */

/** @type {Record<string, string>} */
let phrases = {};

/** @param {Record<string, string>} words */
export function useWords(words) {
  phrases = words;
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values] fill the placeholders
 */
export function say(key, values = {}) {
  return (phrases[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @param {'good' | 'warning' | 'error'} kind
 * @param {...(import('../dom.js').Child | import('../dom.js').Child[])} children
 */
export function message(kind, ...children) {
  return el('div', { class: `message ${kind}` }, ...children);
}

/** @param {string} text */
export function sentence(text) {
  return el('p', { dir: 'auto' }, text);
}

/** @param {string[]} paths */
export function pathList(paths, mostShown = 5) {
  const more = paths.length - mostShown;
  return el('ul', {},
    paths.slice(0, mostShown).map((path) => el('li', { class: 'mono', dir: 'ltr' }, path)),
    more > 0 && el('li', {}, say('more', { count: more })));
}

/** @param {string[]} lines */
export function details(lines) {
  return el('details', {}, el('summary', {}, say('details')),
    lines.map((line) => el('p', { lang: 'en', dir: 'ltr' }, line)));
}

/** @param {Trouble} trouble */
export function troubleMessage({ key, details: lines }) {
  const more = details(lines);
  more.open = key === 'failed';
  return message('error', sentence(say(key)), more);
}

/**
 * Makes a button that ignores the second click of a double click. A small patch goes in so
 * quickly that this click could land on the Uninstall that has taken the place of Install.
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [kind]
 */
export function action(label, act, kind) {
  const onclick = (/** @type {MouseEvent} */ event) => event.detail <= 1 && act();
  return el('button', { type: 'button', class: kind, onclick }, label);
}
