// Stores and deletes assets, asking before anything is lost.
import { get } from '../api.js';
import { ask } from '../ask.js';

/** @typedef {import('./model.js').Entry} Entry */
/** @typedef {{tone: import('../widgets.js').Tone, text: string}} Outcome */
/** @typedef {{asset: string, warnings: string[], question?: {consent: 'resize' | 'displace', text: string}}} Stored */

const sharedFolder = 'assets/_shared/';
const largestUpload = 256 * 1024 * 1024;
const questions = {
  resize: { title: 'Use a picture of another size?', verb: 'Use it' },
  displace: { title: 'Delete the other replacement?', verb: 'Delete it and replace' },
};

/**
 * Returns the entry that a file should replace: the copy that the game reads, if the user agrees.
 * @param {Entry} entry
 * @param {import('./model.js').Model} model
 */
export async function copyToReplace(entry, model) {
  const winner = model.winnerOf(entry);
  if (!winner || entry.still_played || model.assets.has(winner.path)) return entry;

  const text = `The game takes this file from ${winner.path}, so replacing this copy would have no effect.`;
  return await ask('Replace the copy that counts?', text, 'Replace that copy') ? winner : undefined;
}

/**
 * @param {Entry} entry
 * @param {File} file
 * @param {string | undefined} asset is what replaces the entry now
 * @param {boolean} shared says that the file is for all languages
 * @returns {Promise<Outcome[]>}
 */
export async function storeAsset({ path }, file, asset, shared) {
  if (file.size > largestUpload) {
    throw new Error(`${file.name} is larger than 256 MiB. Copy it into the project's assets folder instead.`);
  }

  // A shared file stays when a language gets its own, and a language's own may hide a shared one.
  const overwrite = Boolean(asset) && (shared || !asset?.startsWith(sharedFolder));
  if (overwrite) {
    const lost = shared && !asset?.startsWith(sharedFolder) ? 'any shared replacement' : asset;
    const loss = `${file.name} will take the place of ${lost}, which will be lost.`;
    const agreed = await ask('Overwrite the replacement?', loss, 'Overwrite');
    if (!agreed) return [];
  }

  /** @type {import('../api.js').Params} */
  const params = { path, name: file.name, overwrite, shared, ask: true };
  /** @type {() => Promise<Stored>} */
  const send = () => get('browse/asset', params, { method: 'PUT', body: file });

  let stored = await send();
  while (stored.question) {
    const { consent, text } = stored.question;
    if (!await ask(questions[consent].title, text, questions[consent].verb)) return [];

    params[consent] = true;
    stored = await send();
  }

  /** @type {Outcome[]} */
  const warnings = stored.warnings.map((text) => ({ tone: 'warning', text }));
  return [{ tone: 'good', text: `Stored as ${stored.asset}` }, ...warnings];
}

/**
 * @param {Entry} entry
 * @param {string} asset
 * @returns {Promise<Outcome[]>}
 */
export async function deleteAsset({ path }, asset) {
  const scope = asset.startsWith(sharedFolder) ? ', for all languages' : '';
  const loss = `${asset} will be deleted from the project${scope}.`;
  const agreed = await ask('Go back to the original?', loss, 'Delete the replacement');
  if (!agreed) return [];

  await get('browse/asset', { path }, { method: 'DELETE' });
  return [{ tone: 'good', text: `Deleted ${asset}` }];
}
