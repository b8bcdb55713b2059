// Check, Build, Install, Uninstall, Make patch and Sync, with their settings.
import { chosenLanguage } from '../api.js';
import { el, fill } from '../dom.js';
import { button, checkboxField, field, muted } from '../widgets.js';
import { GameFolder } from './game.js';
import { JobPanel } from './panel.js';
import { WatchSwitch } from './watch.js';
import { PlayersZip } from './zip.js';

/**
 * @typedef {object} Step
 * @property {string} label
 * @property {string} job
 * @property {string} purpose
 * @property {boolean} [worksWithoutGame]
 * @property {boolean} [worksWithoutSettings]
 * @property {boolean} [makesPatch]
 */

/** @type {Step[]} */
const steps = [
  {
    label: 'Check',
    job: 'check',
    purpose: 'Find lost codes, overflow and missing characters.',
    worksWithoutGame: true,
  },
  { label: 'Build', job: 'build', purpose: 'Write the changed game files into the project’s build folder.' },
  {
    label: 'Install',
    job: 'install',
    purpose: 'Put the translation into your game, to try it. The originals are kept.',
    makesPatch: true,
  },
  { label: 'Uninstall', job: 'uninstall', purpose: 'Take every patch out of your game.', worksWithoutSettings: true },
  {
    label: 'Make patch',
    job: 'patch',
    purpose: 'Only the patch, for players who have vnkit.',
    makesPatch: true,
  },
  { label: 'Sync', job: 'sync', purpose: 'After a game update: carry the translations over to its text.' },
];

export class Steps {
  controls = el('fieldset', { class: 'stack' });

  /** @type {import('../remedies.js').Actions} */
  #actions = { sync: () => this.panel.run('sync', {}), askForGame: () => this.game.input.select() };
  /** @type {GameFolder} */
  game = new GameFolder(() => this.panel.run('locate', {}), this.#actions);

  /** @type {JobPanel} Every job runs on the folder that is on the screen. */
  panel = new JobPanel([this.controls, this.game.element], this.#actions, () => ({ game_dir: this.game.typed }));

  #name = el('input', { name: 'name' });
  #version = el('input', { name: 'version' });
  #override = el('input', { type: 'checkbox' });
  #drafts = el('input', { type: 'checkbox' });
  #pseudo = el('input', { type: 'checkbox' });
  #showLetters = el('input', { type: 'checkbox' });
  #zip = new PlayersZip((system) => this.panel.run('patch', { ...this.#how(), ...this.#label(), system }));
  #buttons = steps.map((step) => button(step.label, () => this.#run(step), { type: 'button' }));

  /**
   * @param {import('../api.js').Project} project
   * @param {() => unknown} onSave is called when the watch has dealt with a save
   */
  constructor(project, onSave) {
    this.watch = new WatchSwitch(() => ({ ...this.#how(), ...this.#label(), game_dir: this.game.typed }), () => {
      this.game.showState(true);
      onSave();
    });

    this.hasSettings = !project.problem;
    const needsTag = project.languages.length > 1 && !project.name.endsWith(` ${chosenLanguage}`);
    const usualName = needsTag ? `${project.name} ${chosenLanguage}` : project.name;
    const label = project.labels[chosenLanguage];
    this.#name.defaultValue = label?.name ?? usualName;
    this.#version.defaultValue = label?.version ?? '1.0';

    fill(this.controls,
      steps.map((step, i) => el('div', { class: 'action' }, this.#buttons[i], muted(step.purpose))),
      el('hr'),
      el('div', { class: 'pair' }, field('Patch name', this.#name), field('Version', this.#version)),
      checkboxField('Use the engine’s small override archive', this.#override),
      checkboxField('Use a pseudo-translation, to test the way into the game', this.#pseudo),
      checkboxField('Include drafts, for a test', this.#drafts),
      checkboxField('Show the new letters in the first line, to test the fonts', this.#showLetters),
      el('hr'),
      this.watch.element,
      el('hr'),
      this.#zip.element);

    this.game.input.addEventListener('input', () => this.#enable());
    this.follow(project);
  }

  /**
   * @param {import('../api.js').Project} project
   * @param {string} [accepted] is the folder that a job has just been given
   */
  follow(project, accepted) {
    this.game.follow(project.game_dir, accepted);
    this.#enable();
  }

  #enable() {
    this.#zip.button.disabled = !this.game.typed || !this.hasSettings;
    for (const [i, step] of steps.entries()) {
      const lacksGame = !this.game.typed && !step.worksWithoutGame;
      const lacksSettings = !this.hasSettings && !step.worksWithoutSettings;
      this.#buttons[i].disabled = lacksGame || lacksSettings;
    }
  }

  /** @param {Step} step */
  #run(step) {
    this.panel.run(step.job, step.makesPatch ? { ...this.#how(), ...this.#label() } : this.#how());
  }

  #label() {
    return { name: this.#name.value.trim(), version: this.#version.value.trim() };
  }

  #how() {
    return {
      override: this.#override.checked,
      pseudo: this.#pseudo.checked,
      drafts: this.#drafts.checked,
      show_letters: this.#showLetters.checked,
    };
  }
}
