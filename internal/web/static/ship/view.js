import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { errorNotice } from '../widgets.js';
import { actions } from './actions.js';
import { overview } from './overview.js';
import { openForm, startForm } from './start.js';

/**
 * @param {import('../api.js').State} state
 * @returns {import('../main.js').View}
 */
export function shipView(state) {
  if (!state.project) return { element: el('section', { class: 'ship' }, startForm(state), openForm()), show() {} };
  const progress = el('div', { class: 'stack' }, el('p', { class: 'muted' }, 'Counting…'));
  const show = () => get('scripts').then((scripts) => fill(progress, overview(scripts)), (error) => fill(progress, errorNotice(error)));
  const { controls, outcome } = actions(state, state.project, show);
  const element = el('section', { class: 'ship' }, el('div', { class: 'columns' },
    el('div', { class: 'card stack' }, el('h2', {}, 'Steps'), controls),
    el('div', { class: 'stack' }, el('div', { class: 'card stack' }, el('h2', {}, 'Progress'), progress), outcome)));
  return { element, show };
}
