// Which lines are asked for: the controls that say so, and the address that keeps it.
import { el } from '../dom.js';
import { quietButton } from '../widgets.js';
import { isForInputMethod } from './keys.js';

/** @typedef {{script: string, filter: string, search: string}} Query */
/** @typedef {{script: string, id: string}} LineKey */

/** @type {Record<string, string>} */
export const filterNames = {
  '': 'All', untranslated: 'Untranslated', fuzzy: 'Drafts', translated: 'To review', reviewed: 'Reviewed',
  failing: 'Failing',
};
const searchDelay = 200;

/**
 * @param {Query} query
 * @param {LineKey} [line]
 */
export function addressOf(query, line) {
  const params = { ...query, id: line?.id, in: query.script ? '' : line?.script };
  const given = /** @type {string[][]} */ (Object.entries(params).filter(([, value]) => value));
  return `#translate?${new URLSearchParams(given)}`;
}

/**
 * Reads what addressOf wrote.
 * @param {URLSearchParams} params
 * @returns {{query: Query, from?: LineKey}}
 */
export function placeIn(params) {
  const filter = params.get('filter') ?? '';
  const query = {
    script: params.get('script') ?? '',
    filter: Object.hasOwn(filterNames, filter) ? filter : '',
    search: params.get('search') ?? '',
  };

  const id = params.get('id');
  const script = params.get('in') ?? query.script;
  return id && script ? { query, from: { script, id } } : { query };
}

/** The filter buttons and the search box. */
export class QueryControls {
  filters = el('div', { class: 'filters', role: 'group', 'aria-label': 'Filter' });
  search = el('input', { type: 'search', class: 'grow', placeholder: 'Search', 'aria-label': 'Search the project' });

  /** @param {import('./pager.js').Pager} pager */
  constructor(pager) {
    this.pager = pager;
    for (const [filter, name] of Object.entries(filterNames)) {
      this.filters.append(quietButton(name, () => pager.open({ filter }), { value: filter }));
    }

    this.search.addEventListener('input', (event) => {
      if (!(/** @type {InputEvent} */ (event).isComposing)) this.#searchChanged();
    });
    this.search.addEventListener('compositionend', () => this.#searchChanged());
    this.search.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || isForInputMethod(event)) return;
      event.preventDefault();
      pager.open({});
    });
  }

  /** Makes the controls say what the pager shows. */
  update() {
    const { filter, search } = this.pager.query;
    if (this.search.value !== search) this.search.value = search;
    for (const button of this.filters.querySelectorAll('button')) button.ariaPressed = String(button.value === filter);
  }

  /** @param {1 | -1} by */
  stepFilter(by) {
    const filters = Object.keys(filterNames);
    const next = (filters.indexOf(this.pager.query.filter) + by) % filters.length;
    this.pager.open({ filter: filters.at(next) });
  }

  #searchChanged() {
    const search = this.search.value;
    if (search !== this.pager.query.search) this.pager.open({ script: '', search }, { focus: false }, searchDelay);
  }
}
