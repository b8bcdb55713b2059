// Check, Build, Install, Uninstall, Make patch and Sync, with their settings.
import { chosenLanguage } from '../api.js';
import { el, fill } from '../dom.js';
import { badge, button, checkboxField, errorNotice, field, muted, notice } from '../widgets.js';
import { pathInput, pathOf } from './fields.js';
import { JobPanel, runJob } from './jobs.js';
import * as outcomes from './outcomes.js';

/**
 * @typedef {object} Step
 * @property {string} label
 * @property {string} purpose
 * @property {import('./jobs.js').Job} job
 * @property {boolean} [worksWithoutGame]
 * @property {boolean} [takesSettings]
 * @property {boolean} [changesGame]
 */

/** @type {Step[]} */
const steps = [
  {
    label: 'Check',
    purpose: 'Find lost codes, overflow and missing characters.',
    job: { name: 'check', title: 'Checking', describe: outcomes.checked },
    worksWithoutGame: true,
  },
  {
    label: 'Build',
    purpose: 'Write the changed game files into the project’s build folder.',
    job: { name: 'build', title: 'Building', describe: outcomes.built },
    takesSettings: true,
  },
  {
    label: 'Install',
    purpose: 'Put the translation into your game, to try it. The originals are kept.',
    job: { name: 'install', title: 'Installing', describe: outcomes.installed },
    takesSettings: true,
    changesGame: true,
  },
  {
    label: 'Uninstall',
    purpose: 'Take every patch out of your game.',
    job: { name: 'uninstall', title: 'Uninstalling', describe: outcomes.uninstalled, ignoresText: true },
    changesGame: true,
  },
  {
    label: 'Make patch',
    purpose: 'One small file for players, with only your changes in it.',
    job: { name: 'patch', title: 'Making the patch', describe: outcomes.patchMade },
    takesSettings: true,
  },
  {
    label: 'Sync',
    purpose: 'After a game update: carry the translations over to its text.',
    job: { name: 'sync', title: 'Syncing', describe: outcomes.synced },
  },
];

/** @type {Record<string, {tone: import('../widgets.js').Tone, text: string}>} */
const gameStates = {
  original: { tone: '', text: 'Original: no patch is installed' },
  patched: { tone: 'good', text: 'Patched' },
  'partly-patched': { tone: 'warning', text: 'Partly patched: Install repairs it' },
  'game-updated': { tone: 'warning', text: 'Updated since it was patched' },
};

export class Steps {
  controls = el('fieldset', { class: 'stack' });
  panel = new JobPanel(this.controls);

  #name = el('input');
  #version = el('input', { value: '1.0' });
  #override = el('input', { type: 'checkbox' });
  #pseudo = el('input', { type: 'checkbox' });
  #gameState = el('div', { class: 'game-state' });

  /**
   * @param {import('../api.js').Project} project
   * @param {string} gameDir is empty if the game is not on this machine
   * @param {() => unknown} afterStep
   */
  constructor(project, gameDir, afterStep) {
    this.afterStep = afterStep;
    this.#name.defaultValue = project.languages.length > 1 ? `${project.name} ${chosenLanguage}` : project.name;

    fill(this.controls,
      steps.map((step) => this.#stepRow(step, Boolean(gameDir))),
      el('hr'),
      el('div', { class: 'pair' }, field('Patch name', this.#name), field('Version', this.#version)),
      checkboxField('Use the engine’s small override archive', this.#override),
      checkboxField('Use a pseudo-translation, to test the way into the game', this.#pseudo),
      el('hr'),
      this.#locateRow(gameDir),
      this.#gameState);

    const withoutGame = 'You can translate and check without the game. The other steps need its folder.';
    if (gameDir) this.#showGameState();
    else fill(this.#gameState, notice('', withoutGame));
  }

  /**
   * @param {Step} step
   * @param {boolean} hasGame
   */
  #stepRow(step, hasGame) {
    const disabled = !hasGame && !step.worksWithoutGame;
    return el('div', { class: 'action' },
      button(step.label, () => this.#run(step), { type: 'button', disabled }),
      muted(step.purpose));
  }

  /** @param {Step} step */
  async #run(step) {
    await this.panel.run(step.job, step.takesSettings ? this.#settings() : {});
    if (step.changesGame) await this.#showGameState();
    this.afterStep();
  }

  #settings() {
    return {
      override: this.#override.checked,
      pseudo: this.#pseudo.checked,
      name: this.#name.value.trim(),
      version: this.#version.value.trim(),
    };
  }

  /** @param {string} gameDir */
  #locateRow(gameDir) {
    const input = pathInput({ value: gameDir });
    return el('div', { class: 'row locate' },
      field('Game folder on this computer', input),
      button('Use it', () => this.#locate(pathOf(input)), { type: 'button' }));
  }

  /** @param {string} gameDir */
  async #locate(gameDir) {
    const succeeded = await this.panel.run({ name: 'locate', title: 'Reading the game' }, { game_dir: gameDir });
    if (succeeded) location.reload();
  }

  async #showGameState() {
    try {
      /** @type {{state: string, patches: {name: string, version: string}[]}} */
      const report = await runJob('status', {});
      const { tone, text } = gameStates[report.state];
      const patches = report.patches.map((patch) => `${patch.name} ${patch.version}`);
      fill(this.#gameState, badge(tone, text), ' ', muted(patches.join(', ')));
    } catch (error) {
      fill(this.#gameState, errorNotice(error));
    }
  }
}
