// Progress, and the findings of a check.
import { el } from '../dom.js';
import { count } from '../numbers.js';
import { meter } from '../progress.js';

/** @typedef {import('../api.js').Script} Script */

/** @param {Script[]} scripts */
function sum(scripts) {
  const total = { lines: 0, translated: 0, fuzzy: 0, words: 0, translated_words: 0, errors: 0, warnings: 0 };
  for (const script of scripts) {
    for (const key of /** @type {(keyof typeof total)[]} */ (Object.keys(total))) total[key] += script[key];
  }
  return total;
}

/** @param {{lines: number, translated: number}} progress */
function percent({ lines, translated }) {
  return `${Math.floor((100 * translated) / Math.max(lines, 1))}%`;
}

/**
 * @param {number} n
 * @param {string} label
 * @param {string} filter
 * @param {string} [tone]
 */
function figure(n, label, filter, tone = '') {
  return el('a', { class: `figure ${n > 0 ? tone : ''}`, href: `#translate?filter=${filter}` }, el('strong', {}, n.toLocaleString('en')), label);
}

/** @param {Script[]} scripts */
export function overview(scripts) {
  const total = sum(scripts);
  const archives = [...new Set(scripts.map((script) => script.archive))].map((archive) => {
    const part = sum(scripts.filter((script) => script.archive === archive));
    return el('tr', {},
      el('th', { scope: 'row' }, archive || 'Speakers’ names'),
      el('td', { class: 'bar' }, meter(part)),
      el('td', {}, percent(part)),
      el('td', { class: 'muted' }, `${part.translated.toLocaleString('en')} of ${count(part.lines, 'line')}`));
  });
  return [
    el('div', { class: 'row headline' },
      el('strong', {}, percent(total)),
      el('span', { class: 'muted' }, `${total.translated.toLocaleString('en')} of ${count(total.lines, 'line')}, ${total.translated_words.toLocaleString('en')} of ${count(total.words, 'word')}`)),
    meter(total),
    el('div', { class: 'figures' },
      figure(total.lines - total.translated - total.fuzzy, 'untranslated', 'untranslated'),
      figure(total.fuzzy, 'fuzzy', 'fuzzy', 'warning'),
      figure(total.errors, 'with errors', 'failing', 'error'),
      figure(total.warnings, 'with warnings', 'failing', 'warning')),
    el('table', { class: 'archives', 'aria-label': 'Progress by archive' }, archives),
    ...scripts.filter((script) => script.problem).slice(0, 5).map((script) => el('div', { class: 'notice error' }, script.problem)),
  ];
}

/** @param {import('../api.js').Finding[]} findings */
export function findingList(findings) {
  const shown = 200;
  const errors = findings.filter((finding) => finding.severity === 'error');
  const warnings = findings.filter((finding) => finding.severity !== 'error');
  const tone = errors.length > 0 ? 'error' : warnings.length > 0 ? 'warning' : 'good';
  const items = [...errors, ...warnings].slice(0, shown).map(({ file, line, id, severity, message }) => {
    const script = file.replace(/^text\/[^/]+\/|\.po$/g, '');
    const place = id ? el('a', { class: 'mono', href: `#translate?${new URLSearchParams({ script, id })}` }, id) : el('span', { class: 'mono' }, `${file}:${line}`);
    return el('li', {}, el('span', { class: `badge ${severity}` }, severity), el('div', {}, place, el('p', {}, message)));
  });
  return [
    el('div', { class: `notice ${tone}` }, `${count(errors.length, 'error')} and ${count(warnings.length, 'warning')}.`),
    items.length > 0 && el('ul', { class: 'findings' }, items),
    findings.length > shown && el('p', { class: 'muted' }, `These are the first ${shown}.`),
  ];
}
