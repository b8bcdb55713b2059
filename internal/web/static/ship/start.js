// The forms that start a project, or open one.
import { el, fill } from '../dom.js';
import { field } from '../widgets.js';
import { pathInput, pathOf } from './fields.js';
import { JobPanel } from './panel.js';

/**
 * @param {import('../api.js').State} state
 * @returns {import('../main.js').View}
 */
export function startView(state) {
  const starting = el('fieldset', { class: 'stack' });
  const opening = el('fieldset', { class: 'row locate' });
  const settings = startFields(state, starting);
  const panel = new JobPanel([starting, opening], {});

  const existing = pathInput({ name: 'existing', required: true });
  fill(opening, field('Folder that holds vnkit.toml', existing), el('button', {}, 'Open'));

  const startForm = form(() => run(startForm, 'init', settings()),
    el('h1', {}, 'Start a translation'),
    el('p', { class: 'muted' }, 'vnkit takes the game’s text into a project folder that a team can share.'),
    starting);
  const openForm = form(() => run(openForm, 'open', { project: pathOf(existing) }),
    el('h2', {}, 'Or go on with a project'),
    opening);

  /**
   * @param {HTMLElement} place
   * @param {string} name
   * @param {import('../jobs.js').JobRequest} request
   */
  function run(place, name, request) {
    place.append(panel.element);
    panel.run(name, request);
  }

  /** @param {import('../jobs.js').Job} job */
  function showJob(job) {
    const place = job.name === 'open' ? openForm : startForm;
    if (panel.element.parentNode !== place) place.append(panel.element);
    panel.show(job);
  }

  return { element: el('section', { class: 'ship' }, startForm, openForm), showJob };
}

/**
 * Fills in the fields of a new project, and returns what reads them.
 * @param {import('../api.js').State} state
 * @param {HTMLFieldSetElement} fieldset
 */
function startFields(state, fieldset) {
  const gameDir = state.is_folder ? state.path : folderOf(state.path);
  const game = pathInput({ name: 'game', required: true, value: gameDir });
  const project = pathInput({ name: 'project', required: true, value: state.suggested_project });
  const language = el('input', {
    name: 'language',
    required: true,
    spellcheck: 'false',
    placeholder: 'fr, pt-BR, zh-Hans…',
  });
  const source = el('select', { name: 'source' },
    state.source_languages.map(({ id, name }) => el('option', { value: id }, name)));

  fill(fieldset,
    field('Game folder', game, 'In Steam: right-click the game, Manage, Browse local files. Nothing in it is changed.'),
    field('Project folder', project, 'A new folder for the translation, outside the game’s.'),
    el('div', { class: 'pair' }, field('Translate into', language), field('From, if the game has several', source)),
    el('div', {}, el('button', { class: 'primary' }, 'Start the project')));

  return () => ({
    game_dir: pathOf(game),
    project: pathOf(project),
    language: language.value.trim(),
    source_language: source.value,
  });
}

/**
 * @param {() => unknown} submit
 * @param {...HTMLElement} children
 */
function form(submit, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return el('form', { class: 'start card stack', onsubmit }, children);
}

/** @param {string} path has the separators of any system */
function folderOf(path) {
  return path.replace(/[\\/][^\\/]*$/, '');
}
