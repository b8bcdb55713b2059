// The parts that the view's dialogs share.
import { el } from '../dom.js';
import { grouped } from '../numbers.js';
import { button } from '../widgets.js';

const drawnAtOnce = 200;

/**
 * Makes a dialog whose buttons stay in sight while its content scrolls.
 * @param {string} title
 * @param {import('../dom.js').Child[]} content
 * @param {HTMLElement} [mainButton]
 */
export function dialogOf(title, content, mainButton) {
  const dialog = el('dialog', { class: 'task', 'aria-label': title });

  // A remedy's link leads to another view, which an open dialog would block.
  dialog.addEventListener('click', ({ target }) => {
    if (target instanceof HTMLAnchorElement) dialog.close();
  });
  dialog.append(
    el('h2', {}, title),
    el('div', { class: 'stack content' }, content),
    el('div', { class: 'row ends' }, button('Close', () => dialog.close()), mainButton));
  return dialog;
}

/**
 * Adds the first of some items to a list, and a button for the rest.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 * @returns {HTMLElement | undefined} the first that was added
 */
export function appendSome(list, items, draw) {
  const drawn = items.slice(0, drawnAtOnce).map(draw);
  list.append(...drawn);

  const rest = items.slice(drawnAtOnce);
  const more = button(`Show more (${grouped(rest.length)} below, also counted)`, () => {
    more.remove();
    const next = appendSome(list, rest, draw);
    next?.setAttribute('tabindex', '-1');
    next?.focus();
  });
  if (rest.length > 0) list.append(more);
  return drawn[0];
}

/**
 * Returns a list that folds away, unless it would be empty.
 * @param {string} title
 * @param {string[]} lines
 * @param {{open?: boolean}} [attributes]
 */
export function listOf(title, lines, attributes = {}) {
  const list = el('details', attributes, el('summary', {}, title));
  appendSome(list, lines, (line) => el('p', {}, line));
  return lines.length > 0 && list;
}
