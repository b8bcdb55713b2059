// Says what came of each job.
import { url } from '../api.js';
import { el } from '../dom.js';
import { count, size } from '../numbers.js';
import { remedyControls } from '../remedies.js';
import { badge, notice, primaryLink } from '../widgets.js';

/** @typedef {import('../api.js').Finding} Finding */
/**
 * @typedef {object} Build
 * @property {number} lines
 * @property {number} scripts
 * @property {number} assets
 * @property {number} fuzzy the drafts that were left out
 * @property {number} drafts
 * @property {string[]} files
 * @property {string[]} notes
 */

const mostFindingsShown = 200;

/** @param {{name: string, lines: number, scripts: number, uncovered: string[], maybe_mods?: string[]}} result */
export function started({ name, lines, scripts, uncovered, maybe_mods: mods }) {
  return [
    notice('good', `Found ${name}: ${count(lines, 'line')} in ${count(scripts, 'script')}.`),
    mods && notice('warning', `${mods.join(', ')} may be an update of the game, or somebody’s mod. `
      + 'Players will need it too. If it is a mod, move it out of the game’s folder and press Sync, under Ship.'),
    el('div', {}, primaryLink('Start translating', '#translate')),
    el('h3', {}, 'Not covered'),
    el('ul', {}, uncovered.map((text) => el('li', {}, text))),
  ];
}

/** @param {string} dir */
export function opened(dir) {
  return [notice('good', `Opened ${dir}.`), el('div', {}, primaryLink('Go on translating', '#translate'))];
}

/** @param {string} dir */
export function closed(dir) {
  return [notice('good', `Closed ${dir}.`)];
}

/** @param {{language: string}} result */
export function languageAdded({ language }) {
  const address = `?${new URLSearchParams({ lang: language })}#translate`;
  return [notice('good', `Added ${language}.`), el('div', {}, primaryLink(`Translate into ${language}`, address))];
}

/** @param {string} dir */
export function located(dir) {
  return [notice('good', `Found the game in ${dir}.`)];
}

/**
 * @param {Finding[]} findings
 * @param {import('../remedies.js').Actions} actions
 */
export function checked(findings, actions) {
  const errors = findings.filter((finding) => finding.severity === 'error');
  const warnings = findings.filter((finding) => finding.severity !== 'error');
  const shown = [...errors, ...warnings].slice(0, mostFindingsShown);
  const worst = shown.at(0)?.severity ?? 'good';

  return [
    notice(worst, `${count(errors.length, 'error')} and ${count(warnings.length, 'warning')}.`),
    remedyControls(findings, actions),
    shown.length > 0 && el('ul', { class: 'findings' }, shown.map(findingItem)),
    findings.length > shown.length && el('p', { class: 'muted' }, `These are the first ${shown.length}.`),
  ];
}

/** @param {Build & {dir: string}} build */
export function built(build) {
  const files = build.files.join(', ') || 'no file';
  return buildSummary(`Built ${files} in ${build.dir}.`, build);
}

/** @param {{name: string, version: string, game_dir: string, last_step?: string, build: Build}} result */
export function installed(result) {
  return [
    ...buildSummary(`Installed ${result.name} ${result.version} in ${result.game_dir}.`, result.build),
    result.last_step && notice('warning', result.last_step),
  ];
}

/** @param {{names: string[], game_dir: string}} result */
export function uninstalled({ names, game_dir: dir }) {
  const text = names.length > 0 ? `Uninstalled ${names.join(', ')} from ${dir}.` : `No patch is installed in ${dir}.`;
  return [notice('good', text)];
}

/** @typedef {{contents: string[], requires: string[], translation: string[], to_test: string[]}} Summary */

/**
 * @param {{path: string, file: string, file_size: number, pseudo?: boolean, shows_letters?: boolean, build: Build,
 *   summary: Summary}} patch
 */
export function patchMade(patch) {
  const { file, summary } = patch;
  return [
    ...buildSummary(`Made ${patch.path} (${size(patch.file_size)}).`, patch.build),
    patch.pseudo && notice('warning', 'It holds a pseudo-translation, and is not for players.'),
    patch.shows_letters && notice('warning', 'It tests the fonts, and is not for players.'),
    el('div', {}, primaryLink(`Download ${file}`, url('release', { file }), { download: file })),
    ...section('What is in it', summary.contents),
    ...(patch.pseudo ? [] : section('The translation', summary.translation)),
    ...section('What players must have', summary.requires),
    ...section('What to test', summary.to_test),
  ];
}

/**
 * @param {string} title
 * @param {string[]} sentences
 */
function section(title, sentences) {
  return [el('h3', {}, title), el('ul', {}, sentences.map((sentence) => el('li', {}, sentence)))];
}

/** @param {{kept: number, moved: number, fuzzy: number, obsolete: number, new: number}} lines */
export function synced(lines) {
  const old = `${lines.kept} kept, ${lines.moved} moved, ${lines.fuzzy} now drafts, ${lines.obsolete} now obsolete`;
  return [notice(lines.fuzzy + lines.obsolete > 0 ? 'warning' : 'good', `${old}; ${count(lines.new, 'new line')}.`)];
}

/**
 * @param {string} headline
 * @param {Build} build
 */
function buildSummary(headline, build) {
  const text = `${count(build.lines, 'line')} in ${count(build.scripts, 'script')}`;
  const assets = build.assets > 0 ? `, and ${count(build.assets, 'asset')}` : '';

  const notes = [...build.notes];
  if (build.fuzzy > 0) notes.unshift(`${count(build.fuzzy, 'draft')} left out`);

  return [
    notice('good', `${headline}\nIt changes ${text}${assets}.`),
    build.drafts > 0 && notice('warning', `It holds ${count(build.drafts, 'draft')}, so it is only for a test.`),
    notes.length > 0 && el('ul', { class: 'muted' }, notes.map((note) => el('li', {}, note))),
  ];
}

/** @param {Finding} finding */
function findingItem(finding) {
  return el('li', {},
    badge(finding.severity, finding.severity),
    el('div', {}, placeOf(finding), el('p', {}, finding.message)));
}

/**
 * Links to a finding's line in Translate, or names its file if it is about no line.
 * @param {Finding} finding
 */
function placeOf({ file, line, id }) {
  if (file === 'vnkit.toml') return el('a', { href: '#settings' }, 'Settings');
  if (file === 'vnkit.lock') return el('span', {}, 'The game');
  if (!id) return el('span', { class: 'mono' }, `${file}:${line}`);

  // A script's translations are in text/LANGUAGE/SCRIPT.po.
  const script = file.replace(/^text\/[^/]+\/|\.po$/g, '');
  return el('a', { class: 'mono', href: `#translate?${new URLSearchParams({ script, id })}` }, id);
}
