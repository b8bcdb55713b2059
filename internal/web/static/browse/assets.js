// Stores and deletes assets, asking before anything is lost.
import { get } from '../api.js';
import { ask } from '../ask.js';

/** @typedef {import('./model.js').Entry} Entry */
/** @typedef {{tone: import('../widgets.js').Tone, text: string}} Outcome */

const largestUpload = 256 * 1024 * 1024;

/**
 * @param {Entry} entry
 * @param {File} file
 * @param {string | undefined} asset is what replaces the entry now
 * @returns {Promise<Outcome[]>}
 */
export async function storeAsset({ path }, file, asset) {
  if (file.size > largestUpload) {
    throw new Error(`${file.name} is larger than 256 MiB. Copy it into the project's assets folder instead.`);
  }
  if (asset) {
    const loss = `${file.name} will take the place of ${asset}, which will be lost.`;
    const agreed = await ask('Overwrite the replacement?', loss, 'Overwrite');
    if (!agreed) return [];
  }

  const params = { path, name: file.name, overwrite: Boolean(asset) };
  /** @type {{asset: string, warnings: string[]}} */
  const stored = await get('browse/asset', params, { method: 'PUT', body: file });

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
  const loss = `${asset} will be deleted from the project.`;
  const agreed = await ask('Go back to the original?', loss, 'Delete the replacement');
  if (!agreed) return [];

  await get('browse/asset', { path }, { method: 'DELETE' });
  return [{ tone: 'good', text: `Deleted ${asset}` }];
}
