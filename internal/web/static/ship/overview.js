// How far the whole translation, and each archive, has come.
import { el } from '../dom.js';
import { count, grouped } from '../numbers.js';
import { meter, percentOf, totalOf } from '../progress.js';
import { muted, notice } from '../widgets.js';

/** @typedef {import('../api.js').Progress} Progress */
/** @typedef {import('../api.js').Script} Script */

const mostProblemsShown = 5;

/** @param {Script[]} scripts */
export function overview(scripts) {
  const total = totalOf(scripts);
  const archives = [...new Set(scripts.map((script) => script.archive))];
  const archiveRows = archives.map((archive) => archiveRow(archive, scripts));
  const unreadable = scripts.filter((script) => script.problem).slice(0, mostProblemsShown);

  return [
    headline(total),
    meter(total),
    el('div', { class: 'figures' },
      figure(total.lines - total.translated - total.fuzzy, 'untranslated', 'untranslated'),
      figure(total.fuzzy, 'in draft', 'fuzzy', 'warning'),
      figure(total.errors, 'with errors', 'failing', 'error'),
      figure(total.warnings, 'with warnings', 'failing', 'warning')),
    el('table', { class: 'archives', 'aria-label': 'Progress by archive' }, archiveRows),
    ...unreadable.map((script) => notice('error', script.problem)),
  ];
}

/** @param {Progress} total */
function headline(total) {
  const words = `${grouped(total.translated_words)} of ${count(total.words, 'word')}`;
  return el('div', { class: 'row headline' },
    el('strong', {}, percentDone(total)),
    muted(`${linesDone(total)}, ${words}`));
}

/**
 * Makes a count that links to its lines in Translate.
 * @param {number} n
 * @param {string} label
 * @param {string} filter
 * @param {import('../widgets.js').Tone} [tone]
 */
function figure(n, label, filter, tone = '') {
  return el('a', { class: `figure ${n > 0 ? tone : ''}`, href: `#translate?filter=${filter}` },
    el('strong', {}, grouped(n)),
    label);
}

/**
 * @param {string} archive
 * @param {Script[]} scripts are those of all archives
 */
function archiveRow(archive, scripts) {
  const progress = totalOf(scripts.filter((script) => script.archive === archive));
  return el('tr', {},
    el('th', { scope: 'row' }, archive || 'Speakers’ names'),
    el('td', { class: 'bar' }, meter(progress)),
    el('td', {}, percentDone(progress)),
    el('td', { class: 'muted' }, linesDone(progress)));
}

/**
 * Rounds down, so that 100% means that nothing is left.
 * @param {Progress} progress
 */
function percentDone({ translated, lines }) {
  return `${Math.floor(percentOf(translated, lines))}%`;
}

/** @param {Progress} progress */
function linesDone({ translated, lines }) {
  return `${grouped(translated)} of ${count(lines, 'line')}`;
}
