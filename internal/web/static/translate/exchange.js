// Sends the lines out as a sheet, and takes one back in after a dry run.
import { chosenLanguage, get, request, url } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { requireSaved } from '../unsaved.js';
import { button, checkboxField, errorNotice, muted, notice, row } from '../widgets.js';
import { ConflictList } from './conflicts.js';
import { dialogOf, listOf } from './dialog.js';
import { latest } from './timing.js';

/**
 * @typedef {object} Imported
 * @property {number} changed
 * @property {number} fuzzy
 * @property {number} unchanged
 * @property {import('./conflicts.js').Conflict[]} conflicts
 * @property {{line: number, text: string, reason: string}[]} unmatched
 * @property {import('../api.js').Finding[]} findings
 * @property {string[]} warnings
 */

const formats = { xlsx: 'Excel or LibreOffice (.xlsx)', csv: 'CSV', tsv: 'TSV', po: 'PO', json: 'JSON' };

export class ExchangeDialog {
  #script = '';
  /** @type {File | undefined} */
  #file;

  #format = el('select', { 'aria-label': 'Format' },
    Object.entries(formats).map(([value, name]) => el('option', { value }, name)));
  #onlyThisScript = el('input', { type: 'checkbox' });
  #onlyUnfinished = el('input', { type: 'checkbox' });
  #downloaded = el('div', { role: 'status' });

  #picker = el('input', { type: 'file', hidden: true, onchange: () => this.#choose() });
  #chooser = button('Choose a sheet…', () => this.#picker.click());
  #asDrafts = el('input', { type: 'checkbox', onchange: () => this.#tryAgain() });
  #keepGoing = el('input', { type: 'checkbox', onchange: () => this.#tryAgain() });
  #outcome = el('div', { class: 'stack', role: 'status' });
  #import = button('Import', () => this.#takeIn(), { class: 'primary', disabled: true });

  #dryRun = latest((signal) => this.#preview(signal), (error) => fill(this.#outcome, errorNotice(error)));

  /**
   * @param {string} projectName
   * @param {import('./view.js').Languages} languages
   * @param {() => void} onImported
   */
  constructor(projectName, languages, onImported) {
    this.projectName = projectName;
    this.onImported = onImported;
    this.conflicts = new ConflictList(languages);

    this.element = dialogOf('Sheets', [
      el('h3', {}, 'Send lines out'),
      row(
        this.#format,
        checkboxField('Only this script', this.#onlyThisScript),
        checkboxField('Only lines that need work', this.#onlyUnfinished),
        button('Download', () => this.#download())),
      this.#downloaded,
      el('h3', {}, 'Take a sheet in'),
      row(
        this.#chooser, this.#picker,
        checkboxField('As drafts', this.#asDrafts),
        checkboxField('Leave out damaged rows', this.#keepGoing)),
      this.#outcome,
      this.conflicts.element,
    ], this.#import);
  }

  /** @param {string} script is the one on show, if any */
  open(script) {
    this.#script = script;
    this.#onlyThisScript.disabled = !script;
    if (!script) this.#onlyThisScript.checked = false;

    fill(this.#downloaded);
    this.#file = undefined;
    this.#tryAgain();
    this.element.showModal();
  }

  async #download() {
    const name = `${this.projectName}-${chosenLanguage}.${this.#format.value}`;
    const scope = this.#onlyThisScript.checked && { script: this.#script };
    fill(this.#downloaded, muted('Making the sheet…'));

    try {
      await requireSaved();
      const response = await request(url('sheet', { name, untranslated: this.#onlyUnfinished.checked, ...scope }));
      const href = URL.createObjectURL(await response.blob());
      el('a', { href, download: name }).click();
      URL.revokeObjectURL(href);
      fill(this.#downloaded, notice('good', `${name} has gone to the browser’s downloads.`));
    } catch (error) {
      fill(this.#downloaded, errorNotice(error));
    }
  }

  /** Copies the file, so that what is imported is what the dry run saw. */
  async #choose() {
    const file = this.#picker.files?.[0];
    if (!file) return;

    try {
      this.#file = new File([await file.arrayBuffer()], file.name);
      this.#tryAgain();
    } catch (error) {
      fill(this.#outcome, errorNotice(error));
    }
    this.#picker.value = '';
  }

  /** Withdraws the last dry run at once, so that it cannot be acted on. */
  #tryAgain() {
    this.#import.disabled = true;
    this.conflicts.show([]);
    fill(this.#outcome, muted(this.#file ? `Reading ${this.#file.name}…` : 'You see what would change first.'));
    this.#dryRun();
  }

  /** @param {AbortSignal} signal */
  async #preview(signal) {
    if (!this.#file) return;

    const result = await this.#send(this.#file, { dry_run: true }, signal);
    if (signal.aborted) return;

    const summary = `${this.#file.name} would change ${count(result.changed, 'line')}, and has ` +
      `${count(result.conflicts.length, 'conflict')}. It leaves ${count(result.unchanged, 'translation')} unchanged.`;
    fill(this.#outcome, notice('', summary), remarks(result));
    this.conflicts.show(result.conflicts);
    this.#import.disabled = result.changed + result.conflicts.length === 0;
  }

  async #takeIn() {
    if (!this.#file) return;
    this.#chooser.focus();
    this.#import.disabled = true;

    try {
      const result = await this.#send(this.#file, { settled: this.conflicts.settlements() });
      const left = result.conflicts.length;
      fill(this.#outcome,
        notice('good', `Changed ${count(result.changed, 'line')}.`),
        left > 0 && notice('warning', `${count(left, 'conflict')} left as a comment on the line. See “Failing”.`),
        remarks(result));
      this.#file = undefined;
      this.conflicts.show([]);
      this.onImported();
    } catch (error) {
      fill(this.#outcome, errorNotice(error));
      this.#import.disabled = false;
    }
  }

  /**
   * @param {File} file
   * @param {object} options
   * @param {AbortSignal} [signal]
   * @returns {Promise<Imported>}
   */
  async #send(file, options, signal) {
    const ticked = { draft: this.#asDrafts.checked, keep_going: this.#keepGoing.checked };
    const body = new FormData();
    body.append('options', JSON.stringify({ ...ticked, ...options }));
    body.append('file', file);

    await requireSaved();
    return get('sheet', {}, { method: 'POST', body, signal });
  }
}

/** @param {Imported} result */
function remarks({ fuzzy, warnings, unmatched, findings }) {
  return [
    fuzzy > 0 && muted(`Drafts among the changed lines: ${fuzzy}.`),
    listOf(count(warnings.length, 'warning'), warnings, { open: true }),
    listOf(`${count(unmatched.length, 'row')} with no line in the project`,
      unmatched.map(({ line, text, reason }) => `Row ${line}, “${text}”: ${reason}`)),
    listOf(`${count(findings.length, 'finding')} of the checks`,
      findings.map(({ id, severity, message }) => `${id}: ${severity}: ${message}`)),
  ];
}
