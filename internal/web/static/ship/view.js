// Ship: the steps from a project to a patch, beside the progress.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { errorNotice } from '../widgets.js';
import { overview } from './overview.js';
import { Steps } from './steps.js';

/**
 * @param {import('../api.js').State} state
 * @returns {import('../main.js').View}
 */
export function shipView(state) {
  if (!state.project) return { element: el('section') };

  const progress = el('div', { class: 'stack' }, el('p', { class: 'muted' }, 'Counting…'));
  const steps = new Steps(state.project, () => showProgress(progress));

  // What is filled in late stands last, so that no control moves from under the pointer.
  const columns = el('div', { class: 'columns' },
    card('Steps', steps.controls),
    el('div', { class: 'stack' },
      steps.panel.element, card('Game', steps.game.element), steps.watch.outcome, card('Progress', progress)));
  const element = el('section', { class: 'ship' }, columns);

  /** @param {import('../api.js').State} now */
  function update({ project, path }) {
    if (!project) return;
    steps.follow(project);
    steps.game.showState(Boolean(path));
    showProgress(progress);
  }

  /**
   * @param {import('../jobs.js').Job} job
   * @param {import('../api.js').State} now
   */
  function showJob(job, { project }) {
    steps.panel.show(job);

    // Uninstall alone works on a folder without making it the project's.
    const tookFolder = !job.running && !job.errors && job.name !== 'uninstall';
    if (project && tookFolder) steps.follow(project, job.request.game_dir);
  }

  return { element, update, showJob };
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
