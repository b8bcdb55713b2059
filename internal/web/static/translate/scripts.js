// The list of scripts, with their progress.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { meter, totalOf } from '../progress.js';
import { badge, errorNotice, notice } from '../widgets.js';
import { isForInputMethod } from './keys.js';
import { latest } from './timing.js';

/** @typedef {import('../api.js').Script} Script */

export class ScriptList {
  /** @type {Map<string, {button: HTMLButtonElement, drawn: string}>} */
  #items = new Map();
  #chosen = '';

  filter = el('input', { type: 'search', placeholder: 'Filter scripts', 'aria-label': 'Filter scripts' });
  #problem = el('div');
  #list = el('div', { class: 'list' });
  #none = el('p', { class: 'muted none', hidden: true }, 'No script has that in its name.');
  element = el('nav', { class: 'scripts', 'aria-label': 'Scripts' },
    this.filter, this.#problem, this.#list, this.#none);

  refresh = latest((signal) => this.#fetchScripts(signal), (error) => fill(this.#problem, errorNotice(error)));

  /** @param {(path: string) => void} onPick gets an empty path for the whole project */
  constructor(onPick) {
    this.onPick = onPick;
    this.filter.addEventListener('input', () => this.#applyFilter());
    this.filter.addEventListener('keydown', (event) => this.#pickFirstOnEnter(event));
  }

  /** @param {string} path */
  choose(path) {
    if (path === this.#chosen) return;

    this.#chosen = path;
    this.#markChosen();
    this.#items.get(path)?.button.scrollIntoView({ block: 'nearest' });
  }

  /**
   * Returns the path after or before the chosen one.
   * @param {1 | -1} by
   * @returns {string | undefined}
   */
  neighbour(by) {
    const paths = this.#visiblePaths();
    return paths[paths.indexOf(this.#chosen) + by];
  }

  /** @param {1 | -1} by */
  step(by) {
    const path = this.neighbour(by);
    if (path !== undefined) this.onPick(path);
  }

  /** @param {AbortSignal} signal */
  async #fetchScripts(signal) {
    /** @type {Script[]} */
    const scripts = await get('scripts', {}, { signal });
    const wholeProject = { path: '', archive: '', ...totalOf(scripts) };
    for (const script of [wholeProject, ...scripts]) this.#draw(script);

    fill(this.#problem);
    this.#markChosen();
    this.#applyFilter();
  }

  /**
   * Draws a script only if it has changed, since there may be thousands and each save refreshes the list.
   * @param {Script} script
   */
  #draw(script) {
    const item = this.#items.get(script.path) ?? this.#addItem(script.path);
    const wanted = JSON.stringify(script);
    if (item.drawn === wanted) return;

    item.drawn = wanted;
    fill(item.button, summary(script));
  }

  /** @param {string} path */
  #addItem(path) {
    const button = el('button', { class: 'script', title: path, onclick: () => this.onPick(path) });
    const item = { button, drawn: '' };
    this.#list.append(button);
    this.#items.set(path, item);
    return item;
  }

  #markChosen() {
    for (const [path, { button }] of this.#items) {
      button.ariaCurrent = path === this.#chosen ? 'true' : null;
      button.tabIndex = path === this.#chosen ? 0 : -1;
    }
  }

  #applyFilter() {
    const wanted = folded(this.filter.value);
    for (const [path, { button }] of this.#items) button.hidden = !folded(path).includes(wanted);
    this.#none.hidden = this.#visiblePaths().length > 0;
  }

  #visiblePaths() {
    return [...this.#items].filter(([, item]) => !item.button.hidden).map(([path]) => path);
  }

  /** @param {KeyboardEvent} event */
  #pickFirstOnEnter(event) {
    const [first] = this.#visiblePaths();
    if (event.key !== 'Enter' || isForInputMethod(event) || first === undefined) return;

    event.preventDefault();
    this.onPick(first);
  }
}

/** @param {string} name */
function folded(name) {
  return name.normalize('NFKC').toLowerCase();
}

/**
 * Names the files that a search or a replacement could not look through, if there are any.
 * @param {string[]} problems
 */
export function unreadableNotice(problems) {
  const title = `Lines are left out, since ${count(problems.length, 'file')} cannot be read:`;
  return problems.length > 0 && notice('warning', title, ...problems.map((problem) => el('div', {}, problem)));
}

/** @param {Script} script */
function summary(script) {
  const { path, problem, lines, translated, errors, warnings } = script;
  return [
    el('span', { class: 'row' },
      el('span', { class: 'grow clip' }, shortName(path)),
      problem && badge('error', 'unreadable'),
      errors > 0 && badge('error', errors, `${count(errors, 'line')} with errors`),
      warnings > 0 && badge('warning', warnings, `${count(warnings, 'line')} with warnings`)),
    el('span', { class: 'row' }, meter(script), el('small', { class: 'muted' }, `${translated}/${lines}`)),
  ];
}

/**
 * Returns the file's name. A member of a PAK keeps the PAK's name, since its own is only a number.
 * @param {string} path
 */
export function shortName(path) {
  return path.match(/([^/]+\.pak\/.*|[^/]+)$/i)?.[0] ?? 'All scripts';
}
