// Settings: cards to change them in, beside what the changes would do.
import { get, post } from '../api.js';
import { ask } from '../ask.js';
import { el, fill } from '../dom.js';
import { remedyControls } from '../remedies.js';
import { folderField, pathInput } from '../start/picker.js';
import { latest } from '../translate/timing.js';
import { savedHere } from '../unsaved.js';
import { button, emptyState, errorNotice, failedState, notice, row } from '../widgets.js';
import { Edits } from './edits.js';
import { effectSummary, effectTable } from './effect.js';
import { FittingCard } from './fitting.js';
import { FontCard } from './font.js';
import { GlossaryCard } from './glossary.js';
import { card, reveal } from './parts.js';
import { StandInsCard } from './standins.js';

/** @typedef {import('./edits.js').Form} Form */

const typingDelay = 300;

/**
 * @param {import('../api.js').State} state
 * @returns {import('../main.js').View}
 */
export function settingsView({ project }) {
  if (!project) return { element: el('section', {}, emptyState('No project is open', 'Settings belong to one.')) };

  const element = el('section', { class: 'settings' });
  /** @type {Settings | undefined} */
  let settings;

  /** @param {URLSearchParams} params */
  async function show(params) {
    // A reload, or a step back, must not make the remedy's change a second time.
    if (params.size > 0) history.replaceState(null, '', '#settings');

    try {
      await savedHere();
      const form = await get('settings');
      settings ??= new Settings(form, project?.languages ?? []);
      if (!settings.element.isConnected) fill(element, settings.element);

      settings.follow(form);
      await settings.mend(params.get('mend') ?? '', params.get('about') ?? '');
    } catch (error) {
      fill(element, failedState('The settings cannot be read', error, () => show(params)));
    }
  }
  return { element, show };
}

class Settings {
  #faults = el('div', { class: 'stack faults' });
  #cards = el('div', { class: 'stack' });
  #summary = el('div', { role: 'status' });
  #byRule = el('div', { class: 'by-rule' });
  #outcome = el('div', { class: 'stack outcome', tabindex: -1 });
  #save = button('Save', () => this.#store(), { class: 'primary', title: 'Ctrl+S', disabled: true });
  #discard = button('Discard', () => this.#load(false), { disabled: true });
  #tryOut = latest((signal) => this.#showEffect(signal), (error) => this.#showRefusal(error));

  /**
   * @param {Form} form
   * @param {string[]} languages
   */
  constructor(form, languages) {
    this.edits = new Edits(form, () => this.#changed());
    this.parts = this.#draw();

    const scope = languages.length > 1 && notice('',
      'What you set here holds for the language chosen above. Removing what all share removes it for all.');
    const panel = el('aside', { class: 'card stack effect', 'aria-label': 'Effect on the checks' },
      el('h2', {}, 'Effect on the checks'),
      this.#summary, row(this.#save, this.#discard), this.#outcome, this.#byRule);
    this.element = el('div', { class: 'columns' },
      el('div', { class: 'stack' }, scope, this.#faults, this.#cards), panel);

    addEventListener('keydown', (event) => {
      if (event.key !== 's' || !(event.ctrlKey || event.metaKey) || !this.element.checkVisibility()) return;
      event.preventDefault();
      this.#save.click();
    });
    addEventListener('beforeunload', (event) => {
      if (this.edits.any) event.preventDefault();
    });
  }

  /**
   * Takes the settings as they are now, unless some are being changed.
   * @param {Form} form
   */
  follow(form) {
    if (!this.edits.any && JSON.stringify(form) !== JSON.stringify(this.edits.form)) this.#restart(form);
    fill(this.#outcome);
    this.#tryOut();
  }

  /**
   * Leads to the control that mends a fault, and makes the change if it is clear. Nothing is saved.
   * @param {string} what
   * @param {string} about
   */
  async mend(what, about) {
    const { font, standIns, fitting, glossary, game } = this.parts;

    /** @type {Record<string, () => unknown>} */
    const ways = {
      box: () => fitting.revealBox(about),
      font: () => reveal(font.choose),
      game: () => reveal(game),
      glossary: () => reveal(glossary.add),
      grow: () => fitting.turnOn(fitting.grow),
      'look-alikes': () => reveal(standIns.lookAlikes),
      split: () => fitting.turnOn(fitting.split, fitting.grow),
      'stand-ins': async () => standIns.offer(await this.#lacking(about)),
      wrap: () => fitting.turnOn(fitting.wrap),
    };
    if (Object.hasOwn(ways, what)) await ways[what]();
  }

  /** @param {string} letters are those asked about, or else all that the game lacks */
  async #lacking(letters) {
    /** @type {import('./effect.js').Effect} */
    const { lacking } = await post('settings/effect', {});
    if (!letters) return lacking;
    return [...letters].map((letter) => lacking.find((lack) => lack.letter === letter) ?? { letter, look_alike: '' });
  }

  #draw() {
    const { edits } = this;
    const game = pathInput({ name: 'game_folder', value: edits.gameDir || edits.form.game_dir });
    game.addEventListener('input', () => {
      edits.gameDir = game.value === edits.form.game_dir ? '' : game.value;
      edits.changed();
    });

    const parts = {
      font: new FontCard(edits),
      standIns: new StandInsCard(edits),
      fitting: new FittingCard(edits),
      glossary: new GlossaryCard(edits),
      game,
    };
    fill(this.#cards, parts.font.element, parts.standIns.element, parts.fitting.element, parts.glossary.element,
      card('Game', 'This is kept on this computer only. Translating and checking work without it.',
        folderField('The game’s folder', game)));

    const { errors, remedies } = edits.form;
    fill(this.#faults, errors && [notice('error', errors.join('\n')), remedyControls(remedies ?? [])]);
    this.#showButtons();
    return parts;
  }

  /** @param {Form} form */
  #restart(form) {
    this.edits = new Edits(form, () => this.#changed());
    this.parts = this.#draw();
  }

  #showButtons() {
    this.#save.disabled = !this.edits.any;
    this.#discard.disabled = !this.edits.any;
  }

  #changed() {
    this.#showButtons();
    fill(this.#outcome);
    this.#summary.ariaBusy = 'true';
    this.#tryOut(typingDelay);
  }

  /** @param {AbortSignal} signal */
  async #showEffect(signal) {
    const { font, standIns } = this.parts;
    const effect = await post('settings/effect', { ...this.edits.proposal, sample: font.sample.value }, { signal });
    if (signal.aborted) return;

    this.#summary.ariaBusy = null;
    fill(this.#summary, effectSummary(effect, this.edits.any));
    fill(this.#byRule, effectTable(effect));
    font.showSample(effect);
    standIns.showLacking(effect.lacking);
  }

  /** @param {unknown} error */
  #showRefusal(error) {
    this.#summary.ariaBusy = null;
    fill(this.#summary, errorNotice(error));
    fill(this.#byRule);
  }

  async #store() {
    // What is typed while the save is under way would be lost with the old cards.
    this.element.inert = true;
    try {
      this.#restart(await post('settings', this.edits.proposal));

      // The effect stands above the link, and would push it from under a click if it came later.
      await this.#showEffect(new AbortController().signal).catch((error) => this.#showRefusal(error));
      fill(this.#outcome, notice('good', 'Saved.'), el('a', { href: '#translate' }, 'Go on translating'));
    } catch (error) {
      fill(this.#outcome, errorNotice(error, { reread: () => this.#load(true) }));
    }
    this.element.inert = false;
    this.#outcome.focus();
  }

  /** @param {boolean} keepChanges */
  async #load(keepChanges) {
    try {
      /** @type {Form} */
      const form = await get('settings');
      if (keepChanges) await this.#rebase(form);
      else this.#restart(form);
      this.#changed();
    } catch (error) {
      fill(this.#outcome, errorNotice(error));
    }
    this.#outcome.focus();
  }

  /**
   * Lays the changes over settings that were changed elsewhere. The glossary is one table, so one side's must go.
   * @param {Form} form
   */
  async #rebase(form) {
    const { edits } = this;
    if (edits.glossary && form.versions.glossary !== edits.form.versions.glossary) {
      const text = 'The glossary was changed elsewhere. Loading it drops what you changed in it here.';
      if (!(await ask('Load the glossary again?', text, 'Load it'))) return;
      edits.glossary = null;
    }

    edits.form = form;
    this.parts = this.#draw();
  }
}
