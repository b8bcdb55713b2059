// The players' zip: for which system, and with which program.
import { get } from '../api.js';
import { el, fill } from '../dom.js';
import { button, errorNotice, field, muted, notice } from '../widgets.js';

/** @typedef {{id: string, name: string, own: boolean, program: string}} System */

export class PlayersZip {
  /** @type {System[]} */
  #systems = [];
  #system = el('select', { name: 'system' });
  /** It waits for the list of systems, since a job that names none makes a bare patch. */
  #choice = el('fieldset', { class: 'row locate', disabled: true });
  #file = el('input', { type: 'file', name: 'program' });
  #program = field('vnkit’s program for that system', this.#file,
    'Download that release of vnkit, unpack it, and choose the program. ' +
    'It becomes the installer, and is kept for next time.');
  #status = el('div', { role: 'status' });

  /** @param {(system: string) => unknown} make */
  constructor(make) {
    this.button = button('Make the zip', () => make(this.#system.value), { type: 'button', class: 'primary' });
    fill(this.#choice, field('Zip for players on', this.#system), this.button);
    this.element = el('div', { class: 'stack' }, this.#choice, this.#program, this.#status);

    this.#program.hidden = true;
    this.#system.addEventListener('change', () => this.#describe());
    this.#file.addEventListener('change', () => this.#upload());
    this.#load();
  }

  async #load() {
    try {
      this.#systems = await get('systems');
      fill(this.#system, this.#systems.map(({ id, name, own }) =>
        el('option', { value: id, selected: own }, own ? `${name} (like this computer)` : name)));
      this.#choice.disabled = false;
      this.#describe();
    } catch (error) {
      fill(this.#status, errorNotice(error));
    }
  }

  #describe() {
    const system = this.#systems.find(({ id }) => id === this.#system.value);
    this.#program.hidden = Boolean(system?.own);

    const isKept = system?.program && !system.own;
    fill(this.#status,
      isKept ? notice('good', `The program for ${system.name} is at hand.`)
        : muted('It holds an installer and a readme.'));
  }

  async #upload() {
    const file = this.#file.files?.[0];
    if (!file) return;

    fill(this.#status, muted(`Checking ${file.name}…`));
    try {
      const params = { system: this.#system.value, name: file.name };
      this.#systems = await get('systems/program', params, { method: 'PUT', body: file });
      this.#describe();
    } catch (error) {
      fill(this.#status, errorNotice(error));
    }
    this.#file.value = '';
  }
}
