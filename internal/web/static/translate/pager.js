// Fetches the lines that fit a query, a page at a time, and moves through them.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { button, emptyState, errorNotice, notice, quietButton } from '../widgets.js';
import { hasOpenDialog } from './keys.js';
import { filterNames } from './query.js';
import { shortName, unreadableNotice } from './scripts.js';
import { latest } from './timing.js';

/** @typedef {import('./query.js').Query} Query */
/** @typedef {import('./store.js').Entry} Entry */
/**
 * Says which line to select once a page has come.
 * @typedef {object} Landing
 * @property {import('./query.js').LineKey} [from] is the line to land on; with none, it is the first
 * @property {number} [by] is 1 or -1 to land one step from that line
 * @property {boolean} [focus] is false to leave the keyboard where it is
 */
/**
 * @typedef {object} Page
 * @property {import('./store.js').Line[]} lines
 * @property {number} total counts all the lines that fit the query
 * @property {number} offset is the place of this page among them
 * @property {number} rank is the place that the line asked from has among them, or would have
 * @property {number} filtered counts the lines that fit the search, but which the filter hides
 * @property {string[]} unreadable says why each file that was not looked through cannot be read
 * @property {import('../api.js').Finding[]} findings are about whole files
 */

const pageSize = 100;

export class Pager {
  /** @type {Query} */
  query = { script: '', filter: '', search: '' };
  /** @type {Landing} */
  #landing = {};
  isLoading = false;
  #more = { before: false, after: false };
  #load = latest((signal) => this.#fetchPage(signal), (error) => this.#showFailure(error));

  #previous = quietButton('‹', () => this.#turn(-1), { 'aria-label': 'Previous page' });
  #range = el('span', { class: 'muted range' });
  #next = quietButton('›', () => this.#turn(1), { 'aria-label': 'Next page' });
  controls = [this.#previous, this.#range, this.#next];
  /** Says what the lines on show leave out. */
  remarks = el('div', { class: 'remarks' });

  /**
   * @param {import('./sheet.js').Sheet} sheet
   * @param {import('./scripts.js').ScriptList} scripts
   * @param {HTMLElement} view holds the dialogs, from which a new page must not take the focus
   * @param {() => void} onQuery
   */
  constructor(sheet, scripts, view, onQuery) {
    this.store = sheet.store;
    this.sheet = sheet;
    this.scripts = scripts;
    this.view = view;
    this.onQuery = onQuery;
  }

  /**
   * Changes the query, and shows its lines.
   * @param {Partial<Query>} change
   * @param {Landing} [landing]
   */
  open(change, landing = {}, delay = 0) {
    const takesKeys = landing.focus !== false && !hasOpenDialog(this.view);
    if (takesKeys) this.sheet.expectLine();
    else if (this.sheet.typeAhead.isWaiting) this.sheet.showInstead(el('div'));

    this.isLoading = true;
    Object.assign(this.query, change);
    this.#landing = landing;
    this.onQuery();
    this.#load(delay);
  }

  /**
   * Goes to the next or the previous line, which may be on another page.
   * @param {1 | -1} by
   */
  step(by) {
    const { entries, current } = this.sheet;
    const hasMore = by > 0 ? this.#more.after : this.#more.before;
    const neighbour = current ? entries[entries.indexOf(current) + by] : by < 0 && entries.at(-1);

    if (neighbour) this.sheet.select(neighbour);
    else if (hasMore) this.#turn(by);
    else if (by > 0 && current) this.sheet.showEnding(this.#ending());
    else this.store.flush();
  }

  /** Says that the last line is behind, and offers the next script. */
  #ending() {
    const { script, filter, search } = this.query;
    const next = script && this.scripts.neighbour(1);
    const goOn = () => next && this.open({ script: next, search: '' });

    let text = script ? 'This script is done: that was its last line.' : 'That was the last line of the project.';
    if (filter || search) text = `That was the last line that fits the ${search ? 'search' : 'filter'}.`;

    // The focus is not put on the button, which a typed space would press.
    const ending = el('div', { class: 'notice good row ending', role: 'status', tabindex: -1 },
      el('span', { class: 'grow' }, text),
      next ? button([`Next script: ${shortName(next)}`, el('kbd', {}, 'Enter')], goOn) : null);
    ending.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.target !== ending) return;
      event.preventDefault();
      event.stopPropagation();
      goOn();
    });
    return ending;
  }

  /** @param {1 | -1} by */
  #turn(by) {
    const edge = this.sheet.entries.at(by > 0 ? -1 : 0);
    this.open({}, { from: edge?.line, by });
  }

  /** @param {AbortSignal} signal */
  async #fetchPage(signal) {
    const { sheet, store } = this;
    const landing = this.#landing;
    const { from, by = 0, focus = true } = landing;
    await store.flush();

    const askedAt = performance.now();
    const near = from && { from_script: from.script, from_id: from.id, offset: pageStart(by) };
    /** @type {Page} */
    const page = await get('lines', { ...this.query, ...near, limit: pageSize }, { signal });
    if (signal.aborted) return;

    // The current line is left first, or one that is being composed could take a new base.
    sheet.select(undefined);
    this.isLoading = false;
    const entries = page.lines.map((line) => store.accept(line, askedAt));
    this.#showRange(page.offset, entries.length, page.total);
    this.#showRemarks(page);

    const entry = landingEntry(entries, page, landing);
    if (entry) sheet.show(entries, entry, focus && !hasOpenDialog(this.view));
    else sheet.showInstead(this.#whyEmpty(page));
  }

  /** @param {Page} page */
  #showRemarks({ filtered, unreadable, findings }) {
    const hidden = el('div', { class: 'notice row' },
      el('span', { class: 'grow' },
        `The filter “${filterNames[this.query.filter]}” hides ${count(filtered, 'line')} that the search found.`),
      button('Remove the filter', () => this.open({ filter: '' })));

    fill(this.remarks,
      filtered > 0 && hidden,
      unreadableNotice(unreadable),
      findings.map(({ severity, file, message }) => notice(severity, `${file}: ${message}`)));
  }

  /** @param {Page} page */
  #whyEmpty({ unreadable }) {
    const { script, filter, search } = this.query;
    if (!filter && !search) return emptyState('No lines here', 'There is no text to translate.');

    let scope = script ? 'this script' : 'the project';
    if (unreadable.length > 0) scope = 'the files that can be read';
    const causes = [search && 'the search', filter && `the filter “${filterNames[filter]}”`].filter(Boolean);
    return emptyState('No lines match', `No line in ${scope} fits ${causes.join(' and ')}.`,
      button('Show all lines', () => this.open({ filter: '', search: '' })));
  }

  /** @param {unknown} error */
  #showFailure(error) {
    this.isLoading = false;
    fill(this.remarks);

    const failure = emptyState('These lines cannot be shown', 'Once the cause is mended, try again.',
      errorNotice(error),
      button('Try again', () => this.open({})));
    this.sheet.showInstead(failure);
    this.#showRange(0, 0, 0);
  }

  /**
   * @param {number} offset
   * @param {number} shown
   * @param {number} total
   */
  #showRange(offset, shown, total) {
    this.#more = { before: offset > 0, after: offset + shown < total };
    this.#previous.disabled = !this.#more.before;
    this.#next.disabled = !this.#more.after;

    this.#previous.hidden = shown === total;
    this.#next.hidden = shown === total;
    fill(this.#range, shown < total && `${offset + 1}–${offset + shown} of `, count(total, 'line'));
  }
}

/**
 * Says where a page starts, counted from the line that it is asked from. That line is the first when going
 * forwards, the last when going back, and otherwise in the middle.
 * @param {number} by
 */
function pageStart(by) {
  if (by > 0) return 0;
  if (by < 0) return 1 - pageSize;
  return -pageSize / 2;
}

/**
 * @param {Entry[]} entries
 * @param {Page} page
 * @param {Landing} landing
 * @returns {Entry | undefined}
 */
function landingEntry(entries, page, { from, by = 0 }) {
  const at = entries.findIndex(({ line }) => line.id === from?.id);
  if (at >= 0) return entries[at + by] ?? entries[at];

  // That line has left the filter, so the one after it has its rank.
  const after = page.rank - page.offset;
  return entries[by < 0 ? after - 1 : after] ?? entries[0];
}
