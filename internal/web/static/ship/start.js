// The forms that start a project, or open one.
import { el } from '../dom.js';
import { field } from '../widgets.js';
import { pathInput, pathOf } from './fields.js';
import { JobPanel } from './jobs.js';
import { started } from './outcomes.js';

const sourceLanguages = { us: 'English', jp: 'Japanese', ch: 'Chinese' };

/** @param {import('../api.js').State} state */
export function startForm(state) {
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
    Object.entries(sourceLanguages).map(([value, name]) => el('option', { value }, name)));

  const controls = el('fieldset', { class: 'stack' },
    field('Game folder', game, 'In Steam: right-click the game, Manage, Browse local files. Nothing in it is changed.'),
    field('Project folder', project, 'A new folder for the translation, outside the game’s.'),
    el('div', { class: 'pair' }, field('Translate into', language), field('From (Danganronpa only)', source)),
    el('div', {}, el('button', { class: 'primary' }, 'Start the project')));
  const panel = new JobPanel(controls);

  async function start() {
    const settings = {
      game_dir: pathOf(game),
      project: pathOf(project),
      language: language.value.trim(),
      source_language: source.value,
    };
    const succeeded = await panel.run({ name: 'init', title: 'Reading the game', describe: started }, settings);
    controls.hidden = succeeded;
  }

  return form(start,
    el('h1', {}, 'Start a translation'),
    el('p', { class: 'muted' }, 'vnkit takes the game’s text into a project folder that a team can share.'),
    controls,
    panel.element);
}

export function openForm() {
  const folder = pathInput({ name: 'existing', required: true });
  const controls = el('fieldset', { class: 'row locate' },
    field('Folder that holds vnkit.toml', folder),
    el('button', {}, 'Open'));
  const panel = new JobPanel(controls);

  async function open() {
    const succeeded = await panel.run({ name: 'open', title: 'Opening' }, { project: pathOf(folder) });
    if (succeeded) location.assign('./');
  }

  return form(open, el('h2', {}, 'Or go on with a project'), controls, panel.element);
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
