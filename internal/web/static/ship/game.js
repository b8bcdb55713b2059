// The game's folder on this machine, and how the game in it stands.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { resultOf } from '../jobs.js';
import { remedyControls } from '../remedies.js';
import { folderField, pathInput } from '../start/picker.js';
import { badge, errorNotice, form, muted, notice } from '../widgets.js';

/** @type {Record<string, {tone: import('../widgets.js').Tone, text: string}>} */
const gameStates = {
  original: { tone: '', text: 'Original: no patch is installed' },
  patched: { tone: 'good', text: 'Patched' },
  'partly-patched': { tone: 'warning', text: 'Partly patched: Install repairs it' },
  'game-updated': { tone: 'warning', text: 'Updated since it was patched' },
};

const withoutGame = 'You can translate and check without the game. The other steps need its folder.';

export class GameFolder {
  input = pathInput({ name: 'game_dir', required: true });
  #state = el('div', { class: 'game-state stack' });
  #known = '';
  #looks = 0;

  /**
   * @param {() => unknown} locate
   * @param {import('../remedies.js').Actions} actions
   */
  constructor(locate, actions) {
    this.actions = actions;

    this.element = el('fieldset', { class: 'stack' },
      form({ class: 'row locate' }, locate,
        folderField('Game folder on this computer', this.input, { onChosen: locate }),
        el('button', {}, 'Use it')),
      this.#state);
    this.input.addEventListener('input', () => this.#hideIfOfAnotherFolder());
  }

  get typed() {
    return this.input.value.trim();
  }

  /**
   * Shows the project's folder, unless the user is typing another.
   * @param {string} dir
   * @param {string} [accepted] is what a job has just taken to mean dir
   */
  follow(dir, accepted) {
    if (this.typed === this.#known || this.typed === accepted) this.input.value = dir;
    this.#known = dir;
    this.#hideIfOfAnotherFolder();
  }

  #hideIfOfAnotherFolder() {
    this.#state.hidden = this.typed !== this.#known;
  }

  /** @param {boolean} isThere */
  async showState(isThere) {
    const look = ++this.#looks;
    const state = await this.#describe(isThere).catch((error) => [errorNotice(error)]);
    const mod = await this.#describeMod().catch(() => []); // The page tells elsewhere of a project that cannot be read.
    if (look === this.#looks) fill(this.#state, state, mod);
  }

  async #describeMod() {
    /** @type {string[]} */
    const changes = await get('browse/mod', {});
    if (changes.length === 0) return [];

    return [
      el('div', {}, badge('warning', 'The mod has changed since the last sync')),
      notice('warning', changes.join('\n')),
      remedyControls(['sync'], this.actions),
    ];
  }

  /** @param {boolean} isThere */
  async #describe(isThere) {
    if (!this.#known) return [notice('', withoutGame)];
    if (!isThere) return [notice('warning', `The game is no longer at ${this.#known}. Where is it now?`)];

    /** @type {{state: string, patches: {name: string, version: string}[], changes: string[]}} */
    const report = await resultOf('status');
    const changed = report.changes.length > 0;
    const { tone, text } = gameStates[report.state];
    const patches = report.patches.map((patch) => `${patch.name} ${patch.version}`);

    return [
      el('div', {},
        changed && badge('warning', 'Changed since the project read it'), ' ',
        (!changed || patches.length > 0) && badge(tone, text), ' ',
        muted(patches.join(', '))),
      changed && notice('warning', report.changes.join('\n')),
      changed && remedyControls(['sync'], this.actions),
    ];
  }
}
