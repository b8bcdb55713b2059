// The keyboard: one table both runs the keys and explains them.
import { el } from '../dom.js';
import { isForInputMethod, latinKey } from './editor.js';

/** @typedef {{keys: string[], does: string, run?: (which: number) => unknown, inEditor?: boolean}} Binding With no run, the editor has the key. */

/** @param {KeyboardEvent} event */
function nameOf(event) {
  const key = event.code.match(/^Digit(\d)$/)?.[1] ?? latinKey(event).replace('Arrow', '').replace(/^.$/, (letter) => letter.toUpperCase());
  return [(event.ctrlKey || event.metaKey) && 'Ctrl', event.altKey && 'Alt', event.shiftKey && 'Shift', key].filter(Boolean).join('+');
}

/**
 * Makes the keys work while the view shows, and returns the dialog that lists them.
 * @param {HTMLElement} view
 * @param {HTMLElement} editor
 * @param {Binding[]} bindings
 */
export function bindKeys(view, editor, bindings) {
  addEventListener('keydown', (event) => {
    if (view.hidden || !event.key || isForInputMethod(event) || view.querySelector('dialog[open]')) return;
    const name = nameOf(event);
    const binding = bindings.find(({ keys, inEditor }) => keys.includes(name) && (!inEditor || event.target === editor));
    if (!binding?.run) return;
    event.preventDefault();
    binding.run(binding.keys.indexOf(name));
  });
  /** @type {HTMLDialogElement} */
  const help = el('dialog', { class: 'keys', 'aria-label': 'Keys' }, el('div', { class: 'stack' },
    el('div', { class: 'row' }, el('h2', { class: 'grow' }, 'Keys'), el('button', { onclick: () => help.close() }, 'Close')),
    el('dl', {}, bindings.flatMap(({ keys, does }) => [
      el('dt', {}, el('kbd', {}, keys[0]), keys.length > 1 && [keys.length > 2 ? ' … ' : ' ', el('kbd', {}, keys.at(-1))]), el('dd', {}, does)])),
    el('p', { class: 'muted' }, 'On a Mac, ⌘ works as Ctrl.')));
  return help;
}
