// Ship: the steps from a project to a patch, beside the progress. With no project, it starts or opens one.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { errorNotice } from '../widgets.js';
import { overview } from './overview.js';
import { openForm, startForm } from './start.js';
import { Steps } from './steps.js';

/**
 * @param {import('../api.js').State} state
 * @returns {import('../main.js').View}
 */
export function shipView(state) {
  if (!state.project) return { element: el('section', { class: 'ship' }, startForm(state), openForm()) };

  const progress = el('div', { class: 'stack' }, el('p', { class: 'muted' }, 'Counting…'));
  const show = () => showProgress(progress);
  const steps = new Steps(state.project, state.path, show);

  const columns = el('div', { class: 'columns' },
    card('Steps', steps.controls),
    el('div', { class: 'stack' }, card('Progress', progress), steps.panel.element));
  return { element: el('section', { class: 'ship' }, columns), show };
}

/** @param {HTMLElement} place */
async function showProgress(place) {
  try {
    fill(place, overview(await get('scripts')));
  } catch (error) {
    fill(place, errorNotice(error));
  }
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
function card(title, content) {
  return el('div', { class: 'card stack' }, el('h2', {}, title), content);
}
