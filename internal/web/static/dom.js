// Builds the page. Strings only ever become text nodes, never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */

/**
 * Makes an element. A function among the attributes, such as onclick, is a listener.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Attribute>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name.slice('on'.length), value);
    } else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? '' : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @param {string} title
 * @param {string} text
 * @param {...Child} actions
 */
export function emptyState(title, text, ...actions) {
  return el('div', { class: 'empty' }, el('h2', {}, title), el('p', {}, text), actions);
}

/** @param {unknown} error */
export function errorNotice(error) {
  return el('div', { class: 'notice error', role: 'alert' }, error instanceof Error ? error.message : String(error));
}

/**
 * @param {string} message
 * @param {'good' | 'warning' | 'error'} [kind]
 */
export function toast(message, kind = 'good') {
  const notice = el('div', { class: `notice ${kind}` }, message);
  notice.addEventListener('click', () => notice.remove());
  document.getElementById('toasts')?.append(notice);
  setTimeout(() => notice.remove(), kind === 'good' ? 4000 : 12000);
}

/** @param {{lines: number, translated: number, fuzzy: number}} progress */
export function meter({ lines, translated, fuzzy }) {
  const parts = Object.entries({ done: translated, fuzzy }).map(([name, share]) => {
    const part = el('span', { class: name });
    part.style.width = `${(100 * share) / Math.max(lines, 1)}%`;
    return part;
  });
  return el('div', { class: 'meter', role: 'img', 'aria-label': `${translated} of ${lines} lines translated` }, parts);
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
}

/** @param {number} bytes */
export function size(bytes) {
  const step = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 3);
  return `${(bytes / 1000 ** step).toFixed(step === 0 ? 0 : 1)} ${['B', 'KB', 'MB', 'GB'][step]}`;
}
