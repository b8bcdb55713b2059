// Asks before a step that cannot be undone.
import { el } from './dom.js';
import { button, row } from './widgets.js';

/**
 * Shows a question, and returns whether the user agreed.
 * @param {string} title
 * @param {string} text
 * @param {string} verb labels the button that agrees
 * @returns {Promise<boolean>}
 */
export function ask(title, text, verb) {
  const dialog = el('dialog', { class: 'question', 'aria-label': title });
  dialog.append(el('div', { class: 'stack' },
    el('h2', {}, title),
    el('p', {}, text),
    row(button('Cancel', () => dialog.close()), button(verb, () => dialog.close('yes'), { class: 'primary' }))));

  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    });
  });
}
