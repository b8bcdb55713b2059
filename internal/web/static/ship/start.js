// The forms that start a project, or open one.
import { el } from '../dom.js';
import { count } from '../numbers.js';
import { field, pathOf } from './fields.js';
import { JobPanel } from './jobs.js';

/** @param {import('../api.js').State} state */
export function startForm(state) {
  const gameDir = state.is_folder ? state.path : state.path.replace(/[\\/][^\\/]*$/, '');
  const game = el('input', { name: 'game', required: true, spellcheck: 'false', value: gameDir });
  const project = el('input', { name: 'project', required: true, spellcheck: 'false', value: state.suggested_project });
  const language = el('input', { name: 'language', required: true, spellcheck: 'false', placeholder: 'fr, pt-BR, zh-Hans…' });
  const source = el('select', { name: 'source' },
    Object.entries({ us: 'English', jp: 'Japanese', ch: 'Chinese' }).map(([value, name]) => el('option', { value }, name)));
  const controls = el('fieldset', { class: 'stack' },
    field('Game folder', game, 'In Steam: right-click the game, Manage, Browse local files. Nothing in it is changed.'),
    field('Project folder', project, 'A new folder for the translation, outside the game’s.'),
    el('div', { class: 'pair' }, field('Translate into', language), field('From (Danganronpa only)', source)),
    el('div', {}, el('button', { class: 'primary' }, 'Start the project')));
  const panel = new JobPanel(controls);

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    const settings = { game_dir: pathOf(game), project: pathOf(project), language: language.value.trim(), source_language: source.value };
    controls.hidden = await panel.run('Reading the game', 'init', settings, describe);
  }

  return el('form', { class: 'start card stack', onsubmit: submit },
    el('h1', {}, 'Start a translation'),
    el('p', { class: 'muted' }, 'vnkit takes the game’s text into a project folder that a team can share.'),
    controls, panel.element);
}

export function openForm() {
  const folder = el('input', { name: 'existing', required: true, spellcheck: 'false' });
  const controls = el('fieldset', { class: 'row locate' }, field('Folder that holds vnkit.toml', folder), el('button', {}, 'Open'));
  const panel = new JobPanel(controls);

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (await panel.run('Opening', 'open', { project: pathOf(folder) }, () => [])) location.assign('./');
  }

  return el('form', { class: 'start card stack', onsubmit: submit }, el('h2', {}, 'Or go on with a project'), controls, panel.element);
}

/** @param {{name: string, lines: number, scripts: number, uncovered: string[]}} found */
function describe(found) {
  return [
    el('div', { class: 'notice good' }, `Found ${found.name}: ${count(found.lines, 'line')} in ${count(found.scripts, 'script')}.`),
    el('h3', {}, 'Not covered'),
    el('ul', {}, found.uncovered.map((line) => el('li', {}, line))),
    el('div', {}, el('a', { class: 'button primary', href: './' }, 'Start translating')),
  ];
}
