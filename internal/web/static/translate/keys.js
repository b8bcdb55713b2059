// The keyboard: one table both runs the keys and explains them.
import { el } from '../dom.js';
import { button, row } from '../widgets.js';

/**
 * @typedef {object} Binding
 * @property {string[]} keys
 * @property {string} does
 * @property {(which: number) => unknown} [run] gets the key's index in keys; with no run, the editor has the key
 * @property {boolean} [inTurn] makes the keys wait for a line that is on its way, as those in the editor do
 * @property {boolean} [inEditor] makes the keys work only while the editor has the focus
 */

/** Some browsers mark an input method's keys only with this code. */
const inputMethodKeyCode = 229;

/** @param {KeyboardEvent} event */
export function isForInputMethod(event) {
  return event.isComposing || event.keyCode === inputMethodKeyCode;
}

/** @param {HTMLElement} view */
export function hasOpenDialog(view) {
  return view.querySelector('dialog[open]') !== null;
}

/**
 * Returns the key's name, which on a Cyrillic or Greek layout is the Latin letter in its place.
 * @param {KeyboardEvent} event
 */
export function latinKey({ key, code }) {
  const isBeyondASCII = /^[^ -~]$/.test(key);
  const latinLetter = code.match(/^Key(.)$/)?.[1];
  return isBeyondASCII && latinLetter ? latinLetter : key;
}

/**
 * Makes the keys work while the view shows.
 * @param {HTMLElement} view
 * @param {import('./typeahead.js').TypeAhead} typeAhead
 * @param {Binding[]} bindings
 */
export function bindKeys(view, typeAhead, bindings) {
  addEventListener('keydown', (event) => {
    if (view.hidden || !event.key || isForInputMethod(event) || hasOpenDialog(view)) return;

    const name = chordName(event);
    const isInEditor = event.target === typeAhead.editor.element;
    const binding = bindings.find(({ keys, inEditor }) => keys.includes(name) && (isInEditor || !inEditor));
    if (!binding?.run) return;

    event.preventDefault();
    const press = binding.run.bind(null, binding.keys.indexOf(name));
    if (binding.inEditor || binding.inTurn) typeAhead.inTurn(press);
    else press();
  });
}

/**
 * Spells what was pressed as a binding does, for example "Ctrl+D".
 * @param {KeyboardEvent} event
 */
export function chordName(event) {
  const parts = [];
  if (event.ctrlKey || event.metaKey) parts.push('Ctrl');
  if (event.altKey) parts.push('Alt');
  if (event.shiftKey) parts.push('Shift');
  return [...parts, keyName(event)].join('+');
}

/** @param {KeyboardEvent} event */
function keyName(event) {
  // A digit goes by its place, since some layouts have another sign there.
  const digit = event.code.match(/^Digit(\d)$/)?.[1];
  if (digit) return digit;

  const key = latinKey(event).replace('Arrow', '');
  return key.length === 1 ? key.toUpperCase() : key;
}

/** @param {Binding[]} bindings */
export function keysDialog(bindings) {
  const dialog = el('dialog', { class: 'keys', 'aria-label': 'Keys' });
  dialog.append(el('div', { class: 'stack' },
    row(el('h2', { class: 'grow' }, 'Keys'), button('Close', () => dialog.close())),
    el('dl', {}, bindings.flatMap(explanation)),
    el('p', { class: 'muted' }, 'On a Mac, ⌘ works as Ctrl.')));
  return dialog;
}

/** @param {Binding} binding */
function explanation({ keys, does }) {
  const gap = keys.length > 2 ? ' … ' : ' ';
  return [
    el('dt', {}, el('kbd', {}, keys[0]), keys.length > 1 && [gap, el('kbd', {}, keys.at(-1))]),
    el('dd', {}, does),
  ];
}
