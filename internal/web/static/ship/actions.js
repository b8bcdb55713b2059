// Check, Build, Install, Uninstall and Make patch.
import { chosenLanguage, url } from '../api.js';
import { el, fill } from '../dom.js';
import { count, size } from '../numbers.js';
import { errorNotice } from '../widgets.js';
import { field, pathOf } from './fields.js';
import { JobPanel, runJob } from './jobs.js';
import { findingList } from './overview.js';

/** @typedef {{lines: number, scripts: number, assets: number, fuzzy: number, files: string[], notes: string[]}} Built */

/**
 * @param {string} headline
 * @param {Built} built
 */
function outcome(headline, built) {
  const assets = built.assets > 0 ? `, and ${count(built.assets, 'asset')}` : '';
  const notes = [...(built.fuzzy > 0 ? [`${count(built.fuzzy, 'fuzzy line')} left out`] : []), ...built.notes];
  return [
    el('div', { class: 'notice good' }, `${headline}\nIt changes ${count(built.lines, 'line')} in ${count(built.scripts, 'script')}${assets}.`),
    notes.length > 0 && el('ul', { class: 'muted' }, notes.map((note) => el('li', {}, note))),
  ];
}

/** @type {Record<string, [string, string]>} */
const states = {
  original: ['', 'Original: no patch is installed'],
  patched: ['good', 'Patched'],
  'partly-patched': ['warning', 'Partly patched: Install repairs it'],
  'game-updated': ['warning', 'Updated since it was patched'],
};

/**
 * @param {import('../api.js').State} state
 * @param {import('../api.js').Project} project
 * @param {() => unknown} changed is called after each job
 */
export function actions(state, project, changed) {
  const override = el('input', { type: 'checkbox' });
  const pseudo = el('input', { type: 'checkbox' });
  const name = el('input', { value: project.languages.length > 1 ? `${project.name} ${chosenLanguage}` : project.name });
  const version = el('input', { value: '1.0' });
  const gameDir = el('input', { spellcheck: 'false', value: state.path });
  const gameState = el('div', { class: 'game-state' });
  const controls = el('fieldset', { class: 'stack' });
  const panel = new JobPanel(controls);
  const settings = () => ({ override: override.checked, pseudo: pseudo.checked, name: name.value.trim(), version: version.value.trim() });

  async function showGameState() {
    try {
      /** @type {{state: string, patches: {name: string, version: string}[]}} */
      const report = await runJob('status', {});
      const [tone, words] = states[report.state];
      const patches = report.patches.map((patch) => `${patch.name} ${patch.version}`).join(', ');
      fill(gameState, el('span', { class: `badge ${tone}` }, words), ' ', el('span', { class: 'muted' }, patches));
    } catch (error) {
      fill(gameState, errorNotice(error));
    }
  }

  /**
   * @param {string} label
   * @param {string} text
   * @param {() => Promise<unknown>} run
   */
  function action(label, text, run, needsGame = true) {
    const button = el('button', { type: 'button', disabled: needsGame && !state.path, onclick: () => run().then(changed) }, label);
    return el('div', { class: 'action' }, button, el('span', { class: 'muted' }, text));
  }

  async function locate() {
    if (await panel.run('Reading the game', 'locate', { game_dir: pathOf(gameDir) }, () => [])) location.reload();
  }

  fill(controls,
    action('Check', 'Find lost codes, overflow and missing characters.', () => panel.run('Checking', 'check', {}, findingList), false),
    action('Build', 'Write the changed game files into the project’s build folder.',
      () => panel.run('Building', 'build', settings(), (built) => outcome(`Built ${built.files.join(', ') || 'no file'} in ${built.dir}.`, built))),
    action('Install', 'Put the translation into your game, to try it. The originals are kept.',
      () => panel.run('Installing', 'install', settings(), (done) => outcome(`Installed ${done.name} ${done.version}.`, done.build)).then(showGameState)),
    action('Uninstall', 'Take every patch out of your game.',
      () => panel.run('Uninstalling', 'uninstall', {}, (done) => [el('div', { class: 'notice good' }, done.names.length > 0 ? `Uninstalled ${done.names.join(', ')}.` : 'No patch is installed.')]).then(showGameState)),
    action('Make patch', 'One small file for players, with only your changes in it.',
      () => panel.run('Making the patch', 'patch', settings(), (made) => [
        ...outcome(`Made ${made.path} (${size(made.size)}).`, made.build),
        el('div', {}, el('a', { class: 'button primary', href: url('release', { file: made.file }), download: made.file }, `Download ${made.file}`)),
      ])),
    action('Sync', 'After a game update: carry the translations over to its text.',
      () => panel.run('Syncing', 'sync', {}, (n) => [el('div', { class: 'notice good' }, `${n.kept} kept, ${n.moved} moved, ${n.fuzzy} now fuzzy, ${n.obsolete} now obsolete; ${count(n.new, 'new line')}.`)])),
    el('hr'),
    el('div', { class: 'pair' }, field('Patch name', name), field('Version', version)),
    el('label', { class: 'row' }, override, 'Use the engine’s small override archive'),
    el('label', { class: 'row' }, pseudo, 'Use a pseudo-translation, to test the way into the game'),
    el('hr'),
    el('div', { class: 'row locate' }, field('Game folder on this computer', gameDir), el('button', { type: 'button', onclick: locate }, 'Use it')),
    gameState);
  if (state.path) showGameState();
  else fill(gameState, el('div', { class: 'notice' }, 'You can translate and check without the game. The other steps need its folder.'));
  return { controls, outcome: panel.element };
}
