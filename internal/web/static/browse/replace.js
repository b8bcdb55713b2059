// Stores and deletes assets, asking before anything is lost.
import { get } from '../api.js';
import { el } from '../dom.js';

/** @typedef {import('./model.js').Entry} Entry */
/** @typedef {{kind: 'good' | 'warning' | 'error', text: string}} Outcome */

const largestUpload = 256 << 20;

/**
 * @param {string} title
 * @param {string} text
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
function ask(title, text, verb) {
  /** @type {HTMLDialogElement} */
  const dialog = el('dialog', { class: 'browse-question', 'aria-label': title }, el('div', { class: 'stack' }, el('h2', {}, title), el('p', {}, text),
    el('div', { class: 'row' },
      el('button', { onclick: () => dialog.close() }, 'Cancel'),
      el('button', { class: 'primary', onclick: () => dialog.close('yes') }, verb))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener('close', () => {
    dialog.remove();
    resolve(dialog.returnValue === 'yes');
  }));
}

/**
 * @param {Entry} entry
 * @param {File} file
 * @param {string | undefined} asset that replaces the entry now
 * @returns {Promise<Outcome[]>}
 */
export async function replace({ path }, file, asset) {
  if (file.size > largestUpload) throw new Error(`${file.name} is larger than 256 MiB. Copy it into the project's assets folder instead.`);
  if (asset && !await ask('Overwrite the replacement?', `${file.name} will take the place of ${asset}, which will be lost.`, 'Overwrite')) return [];
  /** @type {{asset: string, warnings: string[]}} */
  const stored = await get('browse/asset', { path, name: file.name, overwrite: Boolean(asset) }, { method: 'PUT', body: file });
  return [{ kind: 'good', text: `Stored as ${stored.asset}` }, ...stored.warnings.map((text) => /** @type {Outcome} */ ({ kind: 'warning', text }))];
}

/**
 * @param {Entry} entry
 * @param {string} asset
 * @returns {Promise<Outcome[]>}
 */
export async function revert({ path }, asset) {
  if (!await ask('Go back to the original?', `${asset} will be deleted from the project.`, 'Delete the replacement')) return [];
  await get('browse/asset', { path }, { method: 'DELETE' });
  return [{ kind: 'good', text: `Deleted ${asset}` }];
}

/**
 * Takes files that are dropped on anything with a data-path within area.
 * @param {HTMLElement} area
 * @param {(path: string, files: File[]) => void} onDrop
 */
export function acceptDrops(area, onDrop) {
  /** @param {DragEvent} event */
  const aim = (event) => {
    area.querySelector('.dropping')?.classList.remove('dropping');
    if (!event.dataTransfer?.types.includes('Files')) return null;
    event.preventDefault(); // or the browser would leave the page for the file
    return /** @type {Element} */ (event.target).closest('[data-path]');
  };
  area.addEventListener('dragover', (event) => aim(event)?.classList.add('dropping'));
  area.addEventListener('dragleave', aim);
  area.addEventListener('drop', (event) => {
    const path = aim(event)?.getAttribute('data-path');
    if (typeof path === 'string') onDrop(path, [...event.dataTransfer?.files ?? []]);
  });
}
