// The Translate view: which lines are shown, and how its parts work together.
import { chosenLanguage, get, post } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { emptyState, errorNotice, toast } from '../widgets.js';
import { isForInputMethod } from './editor.js';
import { inspector } from './inspector.js';
import { bindKeys } from './keys.js';
import { replaceDialog } from './replace.js';
import { savingState } from './saving.js';
import { scriptList } from './scripts.js';
import { Sheet } from './sheet.js';
import { Store } from './store.js';
import { latest } from './timing.js';

/** @typedef {{source: string, target: string, lineBreak: string}} Languages */
/** @typedef {import('./store.js').Line} Line */
/** @typedef {{script: string, filter: string, search: string}} Query */
/** @typedef {{from?: {script: string, id: string}, by?: number, focus?: boolean}} Landing On a line, or one step from it. */

const pageSize = 100;
const filters = { '': 'All', untranslated: 'Untranslated', fuzzy: 'Fuzzy', failing: 'Failing' };

/** @param {unknown} error */
const complain = (error) => toast(/** @type {Error} */ (error).message, 'error');

/**
 * @param {import('../api.js').State} state
 * @returns {import('../main.js').View}
 */
export function translateView({ project }) {
  if (project) return workbench(project);
  const start = el('a', { class: 'button primary', href: '#ship' }, 'Start or open a project');
  return { element: el('section', {}, emptyState('No project is open', 'A project holds a game’s lines and your translations. Start one from the game’s folder.', start)), show() {} };
}

/**
 * @param {import('../api.js').Project} project
 * @returns {import('../main.js').View}
 */
function workbench(project) {
  const languages = { source: project.source_language, target: chosenLanguage, lineBreak: project.engine === 'danganronpa' ? '\n' : '@n' };
  /** @type {Query} */
  const query = { script: '', filter: '', search: '' };
  /** @type {Landing} */
  let landing = {};
  let more = { before: false, after: false };

  const store = new Store((entry) => {
    sheet.redraw(entry);
    saving.update();
    if (entry === sheet.current) beside.show(entry.line);
    if (!entry.draft) scripts.refresh(400);
  });
  const sheet = new Sheet(store, languages, () => {
    beside.show(sheet.current?.line);
    if (sheet.current) remember(sheet.current.line);
  });
  const beside = inspector(sheet.editor, languages, (comment) => {
    if (sheet.current) store.dismiss(sheet.current, comment).catch(complain);
    sheet.editor.focus();
  });
  const scripts = scriptList((script) => {
    sheet.editor.hold();
    open({ script, search: '' });
  });
  const saving = savingState(store, languages, ({ line }) => open({ script: line.script, filter: '', search: '' }, { from: line }), () => sheet.select(sheet.current));
  const replacer = replaceDialog(store, languages.target, () => follow());

  const searchChanged = () => search.value !== query.search && open({ script: '', search: search.value }, { focus: false }, 200);
  /** @type {HTMLInputElement} */
  const search = el('input', {
    type: 'search', class: 'grow', placeholder: 'Search', 'aria-label': 'Search the project',
    oninput: (event) => event.isComposing || searchChanged(),
    oncompositionend: searchChanged,
    onkeydown: (event) => {
      if (event.key !== 'Enter' || isForInputMethod(event)) return;
      event.preventDefault();
      open({});
    },
  });
  const filterButtons = Object.entries(filters).map(([filter, name]) => el('button', { class: 'quiet', value: filter, onclick: () => open({ filter }) }, name));
  const range = el('span', { class: 'muted range' });
  const previous = el('button', { class: 'quiet', 'aria-label': 'Previous page', onclick: () => turn(-1) }, '‹');
  const next = el('button', { class: 'quiet', 'aria-label': 'Next page', onclick: () => turn(1) }, '›');

  /**
   * @param {number} offset
   * @param {number} shown
   * @param {number} total
   */
  function showRange(offset, shown, total) {
    more = { before: offset > 0, after: offset + shown < total };
    previous.disabled = !more.before;
    next.disabled = !more.after;
    previous.hidden = next.hidden = shown === total;
    fill(range, shown < total && `${offset + 1}–${offset + shown} of `, count(total, 'line'));
  }

  const load = latest(async (signal) => {
    const { from, by = 0, focus = true } = landing;
    await store.flush();
    const askedAt = performance.now();
    const offset = by > 0 ? 0 : by < 0 ? 1 - pageSize : -pageSize / 2;
    const near = from && { from_script: from.script, from_id: from.id, offset };
    /** @type {{total: number, offset: number, rank: number, lines: Line[]}} */
    const page = await get('lines', { ...query, ...near, limit: pageSize }, { signal });
    if (signal.aborted) return;
    sheet.select(undefined); // before a line that is being composed could take a new base
    const entries = page.lines.map((line) => store.accept(line, askedAt));
    const narrowed = query.filter || query.search;
    sheet.show(entries, narrowed
      ? emptyState('No lines match', `Nothing in ${query.script ? 'this script' : 'the project'} fits the ${query.search ? 'search' : 'filter'}.`,
        el('button', { onclick: () => open({ filter: '', search: '' }) }, 'Show all lines'))
      : emptyState('No lines here', 'There is no text to translate.'));
    showRange(page.offset, entries.length, page.total);
    const at = entries.findIndex(({ line }) => line.id === from?.id);
    const edge = entries[page.rank - page.offset - Number(by < 0)] ?? entries[0]; // if that line has left the filter
    sheet.select((at >= 0 && (entries[at + by] ?? entries[at])) || edge, focus && !element.querySelector('dialog[open]'));
    sheet.editor.release();
  }, (error) => {
    sheet.editor.release(); // into the line being left, where it is at least kept
    sheet.show([], emptyState('These lines cannot be shown', 'Once the cause is mended, try again.', errorNotice(error), el('button', { onclick: () => open({}) }, 'Try again')));
    showRange(0, 0, 0);
  });

  /**
   * @param {Partial<Query>} change
   * @param {Landing} [where]
   */
  function open(change, where = {}, delay = 0) {
    Object.assign(query, change);
    landing = where;
    if (search.value !== query.search) search.value = query.search;
    for (const button of filterButtons) button.ariaPressed = String(button.value === query.filter);
    scripts.choose(query.script);
    remember();
    load(delay);
  }

  /**
   * Keeps the place in the address, for a reload.
   * @param {Line} [line]
   */
  function remember(line) {
    const params = { ...query, id: line?.id, in: query.script ? '' : line?.script };
    const given = /** @type {string[][]} */ (Object.entries(params).filter(([, value]) => value));
    if (!element.hidden) history.replaceState(null, '', `#translate?${new URLSearchParams(given)}`);
  }

  /** @param {number} by */
  function turn(by) {
    if (!(by > 0 ? more.after : more.before)) return store.flush();
    sheet.editor.hold();
    open({}, { from: sheet.entries.at(by > 0 ? -1 : 0)?.line, by });
  }

  /** @param {number} by */
  function step(by) {
    const { entries, current } = sheet;
    const entry = current && entries[entries.indexOf(current) + by];
    if (entry) sheet.select(entry);
    else turn(by);
  }

  // The lines stay in the list even if they have left its filter.
  const follow = latest(async (signal) => {
    scripts.refresh();
    if (sheet.entries.length === 0) return open({}, { focus: false });
    const askedAt = performance.now();
    /** @type {Line[]} */
    const lines = await post('reread', sheet.entries.map(({ line: { script, id } }) => ({ script, id })), { signal });
    if (signal.aborted) return;
    if (lines.length < sheet.entries.length && !sheet.editor.composing) {
      const from = lines.find(({ id }) => id === sheet.current?.line.id);
      return open({}, { from, focus: Boolean(from) && document.activeElement === sheet.editor.element });
    }
    for (const line of lines) {
      if (!sheet.editor.composing || line.id !== sheet.current?.line.id) sheet.redraw(store.accept(line, askedAt));
    }
    beside.show(sheet.current?.line);
  }, complain);

  const tip = (/** @type {string} */ key, /** @type {string} */ does) => el('span', {}, el('kbd', {}, key), ` ${does}`);
  const element = el('section', { class: 'translate' }, scripts.element,
    el('div', { class: 'middle' },
      el('div', { class: 'toolbar row' }, el('div', { class: 'filters', role: 'group', 'aria-label': 'Filter' }, filterButtons), search,
        el('button', { onclick: () => replacer.open(query) }, 'Replace…'), saving.badge),
      saving.troubles, sheet.element,
      el('div', { class: 'footer row' }, previous, range, next,
        el('span', { class: 'grow tips muted clip' }, tip('Enter', 'next line'), tip('Shift+Enter', 'line break')),
        el('button', { class: 'quiet', onclick: () => help.showModal() }, el('kbd', {}, 'F1'), 'All keys'))),
    beside.element, replacer.element);

  /** @type {HTMLDialogElement} */
  const help = bindKeys(element, sheet.editor.element, [
    { keys: ['Enter'], does: 'Save and go to the next line', inEditor: true, run: () => step(1) },
    { keys: ['Shift+Enter'], does: 'Line break' },
    { keys: ['Alt+Up', 'Alt+Down'], does: 'Previous or next line', run: (down) => step(down ? 1 : -1) },
    { keys: ['Alt+PageUp', 'Alt+PageDown'], does: 'Previous or next script', run: (down) => scripts.step(down ? 1 : -1) },
    { keys: ['Ctrl+I'], does: 'Insert the next missing code', inEditor: true, run: () => sheet.insertCode() },
    { keys: ['Ctrl+D'], does: 'Copy the source', inEditor: true, run: () => sheet.copySource() },
    { keys: ['Ctrl+Enter'], does: 'Mark as fuzzy, or as done', inEditor: true, run: () => sheet.toggleFuzzy() },
    { keys: [1, 2, 3, 4, 5].map((n) => `Ctrl+${n}`), does: 'Use an earlier translation', inEditor: true, run: beside.useMatch },
    { keys: ['Ctrl+Z', 'Ctrl+Y'], does: 'Undo or redo in this line' },
    { keys: ['Ctrl+F'], does: 'Search the project', run: () => search.select() },
    { keys: ['Ctrl+H'], does: 'Replace', run: () => replacer.open(query) },
    { keys: ['Ctrl+P'], does: 'Find a script', run: () => scripts.filter.select() },
    { keys: ['Ctrl+S'], does: 'Save now', run: () => store.flush() },
    { keys: ['F8'], does: 'Go to a conflict or a failed save', run: () => saving.troubles.querySelector('button')?.focus() },
    { keys: ['F1'], does: 'This list', run: () => help.showModal() },
  ]);
  element.append(help);

  addEventListener('focus', () => element.hidden || follow());
  addEventListener('blur', () => store.flush());
  addEventListener('beforeunload', (event) => sheet.editor.composing && event.preventDefault());
  beside.show();

  let visited = false;
  return {
    element,
    show(params) {
      if (visited && params.size === 0) return follow();
      visited = true;
      const [script, id, filter] = [params.get('script') ?? '', params.get('id'), params.get('filter') ?? ''];
      const home = params.get('in') ?? script;
      scripts.refresh();
      open({ script, filter: Object.hasOwn(filters, filter) ? filter : '', search: params.get('search') ?? '' }, id && home ? { from: { script: home, id } } : {});
    },
  };
}
