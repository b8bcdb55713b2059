// The list of scripts, with their progress.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { meter } from '../progress.js';
import { errorNotice } from '../widgets.js';
import { isForInputMethod } from './editor.js';
import { latest } from './timing.js';

/** @typedef {import('../api.js').Script} Script */

/** @param {(path: string) => void} onPick an empty path is the whole project */
export function scriptList(onPick) {
  /** @type {Map<string, {button: HTMLButtonElement, drawn: string}>} */
  const items = new Map();
  let chosen = '';
  const problem = el('div');
  const list = el('div', { class: 'list' });
  const none = el('p', { class: 'muted none', hidden: true }, 'No script has that in its name.');
  const filter = el('input', { type: 'search', placeholder: 'Filter scripts', 'aria-label': 'Filter scripts', oninput: narrow, onkeydown: key });

  const visible = () => [...items].filter(([, item]) => !item.button.hidden).map(([path]) => path);

  function narrow() {
    const wanted = filter.value.toLowerCase();
    for (const [path, { button }] of items) button.hidden = !path.toLowerCase().includes(wanted);
    none.hidden = visible().length > 0;
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    const [first] = visible();
    if (event.key !== 'Enter' || isForInputMethod(event) || first === undefined) return;
    event.preventDefault();
    onPick(first);
  }

  /** @param {string} path */
  function mark(path) {
    chosen = path;
    for (const [own, { button }] of items) {
      button.ariaCurrent = own === path ? 'true' : null;
      button.tabIndex = own === path ? 0 : -1;
    }
  }

  /** @param {Script} script */
  function draw(script) {
    const { path, lines, translated, errors, warnings } = script;
    const item = items.get(path) ?? { button: el('button', { class: 'script', title: path, onclick: () => onPick(path) }), drawn: '' };
    if (!items.has(path)) list.append(item.button);
    items.set(path, item);
    if (item.drawn === JSON.stringify(script)) return;
    item.drawn = JSON.stringify(script);
    fill(item.button,
      el('span', { class: 'row' },
        el('span', { class: 'grow clip' }, path.match(/([^/]+\.pak\/.*|[^/]+)$/i)?.[0] ?? 'All scripts'),
        script.problem && el('span', { class: 'badge error' }, 'unreadable'),
        errors > 0 && el('span', { class: 'badge error', title: `${count(errors, 'line')} with errors` }, errors),
        warnings > 0 && el('span', { class: 'badge warning', title: `${count(warnings, 'line')} with warnings` }, warnings)),
      el('span', { class: 'row' }, meter(script), el('small', { class: 'muted' }, `${translated}/${lines}`)));
  }

  const refresh = latest(async (signal) => {
    /** @type {Script[]} */
    const scripts = await get('scripts', {}, { signal });
    const all = { path: '', archive: '', lines: 0, translated: 0, fuzzy: 0, words: 0, translated_words: 0, errors: 0, warnings: 0 };
    for (const script of scripts) {
      for (const name of /** @type {const} */ (['lines', 'translated', 'fuzzy', 'errors', 'warnings'])) all[name] += script[name];
    }
    [all, ...scripts].forEach(draw);
    fill(problem);
    mark(chosen);
    narrow();
  }, (error) => fill(problem, errorNotice(error)));

  return {
    element: el('nav', { class: 'scripts', 'aria-label': 'Scripts' }, filter, problem, list, none),
    filter,
    refresh,
    /** @param {string} path */
    choose(path) {
      if (path === chosen) return;
      mark(path);
      items.get(path)?.button.scrollIntoView({ block: 'nearest' });
    },
    /** @param {number} by */
    step(by) {
      const paths = visible();
      const path = paths[paths.indexOf(chosen) + by];
      if (path !== undefined) onPick(path);
    },
  };
}
