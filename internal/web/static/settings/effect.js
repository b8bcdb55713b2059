// What the changes would do to the checks.
import { el } from '../dom.js';
import { count, grouped } from '../numbers.js';
import { notice } from '../widgets.js';
import { table, tableRow } from './parts.js';

/** @typedef {{errors: number, warnings: number}} Tally */
/** @typedef {{letter: string, look_alike: string}} Lack */
/**
 * @typedef {object} Effect
 * @property {{rule: string, before: Tally, after: Tally}[]} rules
 * @property {Lack[]} lacking
 * @property {string} sample
 * @property {string | null} picture is a PNG in base64
 */

/** @param {Tally[]} tallies */
function total(tallies) {
  const sum = { errors: 0, warnings: 0 };
  for (const { errors, warnings } of tallies) {
    sum.errors += errors;
    sum.warnings += warnings;
  }
  return sum;
}

/** @param {Tally} tally */
function inWords({ errors, warnings }) {
  return `${count(errors, 'error')} and ${count(warnings, 'warning')}`;
}

/**
 * @param {Effect} effect
 * @param {boolean} changed
 */
export function effectSummary({ rules }, changed) {
  const before = total(rules.map((rule) => rule.before));
  const after = total(rules.map((rule) => rule.after));
  if (!changed) return notice('', `Now: ${inWords(before)}.`);

  const worse = after.errors - before.errors || after.warnings - before.warnings;
  const tone = worse > 0 ? 'warning' : 'good';
  return notice(worse === 0 ? '' : tone, `Now: ${inWords(before)}.\nAfter saving: ${inWords(after)}.`);
}

/** @param {Effect} effect */
export function effectTable({ rules }) {
  const rows = rules.map(({ rule, before, after }) =>
    tableRow(rule, change(before.errors, after.errors), change(before.warnings, after.warnings)));
  return rows.length > 0 && table('Findings by rule', ['Rule', 'Errors', 'Warnings'], el('tbody', {}, rows));
}

/**
 * @param {number} before
 * @param {number} after
 */
function change(before, after) {
  if (before === after) return grouped(before);
  return el('strong', { class: after < before ? 'better' : 'worse' }, `${grouped(before)} → ${grouped(after)}`);
}
