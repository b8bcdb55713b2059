// The fields of a new project.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { button, field, muted } from '../widgets.js';
import { languageInput } from './language.js';
import { folderField, pathInput } from './picker.js';

export class NewProject {
  element = el('fieldset', { class: 'stack' });

  #games = el('div', { class: 'stack choices', role: 'group', 'aria-label': 'Games found in Steam' });
  #game = pathInput({ name: 'game', required: true });
  #language = languageInput('language');
  #source = el('select', { name: 'source' });
  #project = pathInput({ name: 'project', required: true });
  #suggesting = Promise.resolve();
  #suggested = '';

  /** @param {import('../api.js').State} state */
  constructor(state) {
    if (!state.project) this.#game.value = state.is_folder ? state.path : folderOf(state.path);
    fill(this.#source, state.source_languages.map(({ id, name }) => el('option', { value: id }, name)));
    this.#suggested = state.suggested_project;
    this.#project.value = this.#suggested;

    fill(this.element,
      this.#games,
      folderField('Game folder', this.#game, { hint: 'Nothing in it is changed.' }),
      el('div', { class: 'pair' },
        field('Translate into', this.#language),
        field('From, if the game has several', this.#source)),
      folderField('Project folder', this.#project,
        { hint: 'A folder for the translation, outside the game’s. It is made if need be.' }),
      el('div', {}, el('button', { class: 'primary' }, 'Start the project')));
    for (const input of [this.#game, this.#language]) input.addEventListener('input', () => this.#suggestPlace());
  }

  /** @param {import('./picker.js').Folder[]} games */
  showGames(games) {
    const choices = games.map(({ name, path }) =>
      button([el('strong', {}, name), muted(path)], () => this.#useGame(path), { type: 'button', class: 'choice' }));
    fill(this.#games, el('h3', {}, 'Found in Steam'),
      choices.length > 0 ? choices : muted('No game that vnkit knows by name. Choose its folder below.'));
  }

  async request() {
    await this.#suggesting;
    return {
      game_dir: this.#game.value,
      project: this.#project.value,
      language: this.#language.value.trim(),
      source_language: this.#source.value,
    };
  }

  /** @param {string} path */
  #useGame(path) {
    this.#game.value = path;
    this.#suggestPlace();
    this.#language.focus();
  }

  /** Names the project after its game and language, until the user takes that field over. */
  #suggestPlace() {
    const suggest = async () => {
      const place = await get('start/place', { game_dir: this.#game.value, language: this.#language.value.trim() });
      if (this.#project.value !== this.#suggested || document.activeElement === this.#project) return;
      this.#suggested = place;
      this.#project.value = place;
    };
    this.#suggesting = this.#suggesting.then(suggest).catch(() => undefined); // The earlier suggestion still serves.
  }
}

/** @param {string} path has the separators of any system */
function folderOf(path) {
  return path.replace(/[\\/][^\\/]*$/, '');
}
