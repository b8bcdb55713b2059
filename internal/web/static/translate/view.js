// The Translate view: how its parts work together.
import { chosenLanguage, post } from '../api.js';
import { el } from '../dom.js';
import { button, emptyState, messageOf, primaryLink, quietButton, toast } from '../widgets.js';
import { CoverageDialog } from './coverage.js';
import { ExchangeDialog } from './exchange.js';
import { FillDialog } from './fill.js';
import { Inspector } from './inspector.js';
import { bindKeys, keysDialog } from './keys.js';
import { newBox } from './markup.js';
import { Pager } from './pager.js';
import { addressOf, placeIn, QueryControls } from './query.js';
import { ReplaceDialog } from './replace.js';
import { Rescue } from './rescue.js';
import { SavingState } from './saving.js';
import { ScriptList } from './scripts.js';
import { Sheet } from './sheet.js';
import { Store } from './store.js';
import { TermDialog } from './term.js';
import { latest } from './timing.js';

/** @typedef {{source: string, target: string, lineBreak: string}} Languages */
/** @typedef {import('./store.js').Line} Line */

const recountDelay = 400;

/**
 * @param {import('../api.js').State} state
 * @returns {import('../main.js').View}
 */
export function translateView({ project }) {
  if (project) return new TranslateView(project);

  const advice = emptyState('No project is open',
    'A project holds a game’s lines and your translations. Start one from the game’s folder.',
    primaryLink('Start or open a project', '#start'));
  return { element: el('section', {}, advice) };
}

class TranslateView {
  element = el('section', { class: 'translate' });
  #visited = false;
  /** Catches up with what has changed in the files. */
  #follow = latest((signal) => this.#reread(signal), complain);

  /** @param {import('../api.js').Project} project */
  constructor(project) {
    const lineBreak = project.line_break;
    const languages = { source: project.source_language, target: chosenLanguage, lineBreak };

    this.store = new Store((entry) => this.#entryChanged(entry));
    this.rescue = new Rescue(this.store, project.dir);
    this.sheet = new Sheet(this.store, languages, () => this.#lineSelected(), () => this.saving.update());
    this.scripts = new ScriptList((script) => this.#openScript(script));
    this.pager = new Pager(this.sheet, this.scripts, this.element, () => this.#queryChanged());
    this.queryControls = new QueryControls(this.pager);
    this.inspector = new Inspector(this.sheet, languages, (comment) => this.#dismiss(comment));
    this.replacer = new ReplaceDialog(this.store, languages.target, () => this.#follow());
    this.exchange = new ExchangeDialog(project.name, languages, () => this.#follow());
    this.filler = new FillDialog(() => this.#follow());
    this.coverage = new CoverageDialog();
    this.newTerm = new TermDialog(this.sheet, () => this.#follow());
    this.saving = new SavingState(this.store, this.sheet.typeAhead, languages, {
      goTo: (line) => this.pager.open({ script: line.script, filter: '', search: '' }, { from: line }),
      onChosen: () => this.sheet.select(this.sheet.current),
      onSettled: () => this.#follow(),
    });

    const bindings = this.#bindings();
    bindKeys(this.element, this.sheet.typeAhead, bindings);
    this.help = keysDialog(bindings);

    this.element.append(this.scripts.element, this.#middle(), this.inspector.element, this.help);
    for (const { element } of [this.replacer, this.exchange, this.filler, this.coverage, this.newTerm]) {
      this.element.append(element);
    }
    this.inspector.show();
    this.#watchWindow();
    this.rescue.recover().catch(complain);
  }

  /** @param {URLSearchParams} params */
  show(params) {
    if (this.#visited && params.size === 0) {
      this.#follow();
      return;
    }

    this.#visited = true;
    const { query, from } = placeIn(params);
    this.scripts.refresh();
    this.pager.open(query, { from });
  }

  /** @returns {HTMLElement} */
  #middle() {
    const toolbar = el('div', { class: 'toolbar row' },
      this.queryControls.filters,
      this.queryControls.search,
      button('Replace…', () => this.replacer.open(this.pager.query)),
      button('Add term…', () => this.newTerm.open(), {
        title: 'Add the selected words to the glossary (Ctrl+G)',
        onmousedown: (event) => event.preventDefault(), // The selection must outlast the click.
      }),
      button('Fill…', () => this.filler.open(this.pager.query.script)),
      button('Sheets…', () => this.exchange.open(this.pager.query.script)),
      button('Coverage…', () => this.coverage.open()),
      this.saving.badge);
    const footer = el('div', { class: 'footer row' },
      this.pager.controls,
      this.replacer.undoButton,
      el('span', { class: 'grow tips muted clip' },
        tip('Enter', 'next line'), tip('Shift+Enter', 'line break'), tip('Ctrl+B', 'new box')),
      quietButton([el('kbd', {}, 'F1'), 'All keys'], () => this.help.showModal()));
    return el('div', { class: 'middle' },
      toolbar, this.saving.troubles, this.sheet.typeAhead.strays, this.pager.remarks, this.sheet.element, footer);
  }

  /** @returns {import('./keys.js').Binding[]} */
  #bindings() {
    const { inspector, pager, replacer, saving, scripts, sheet, store } = this;
    const matchKeys = ['Ctrl+1', 'Ctrl+2', 'Ctrl+3', 'Ctrl+4', 'Ctrl+5'];
    return [
      { keys: ['Enter'], does: 'Save and go to the next line', inEditor: true, run: () => pager.step(1) },
      { keys: ['Shift+Enter'], does: 'Line break' },
      { keys: ['Ctrl+B'], does: 'Start a new text box', inEditor: true, run: () => sheet.editor.insert([newBox]) },
      {
        keys: ['Alt+Up', 'Alt+Down'],
        does: 'Previous or next line',
        inTurn: true,
        run: (down) => pager.step(down ? 1 : -1),
      },
      {
        keys: ['Alt+PageUp', 'Alt+PageDown'],
        does: 'Previous or next script',
        inTurn: true,
        run: (down) => scripts.step(down ? 1 : -1),
      },
      { keys: ['Ctrl+I'], does: 'Insert the next missing code', inEditor: true, run: () => sheet.insertCode() },
      { keys: ['Ctrl+D'], does: 'Copy the source', inEditor: true, run: () => sheet.copySource() },
      { keys: ['Ctrl+Enter'], does: 'Mark as a draft, or as done', inEditor: true, run: () => sheet.toggleFuzzy() },
      {
        keys: ['Ctrl+Shift+Enter'],
        does: 'Mark as reviewed and go to the next line',
        inEditor: true,
        run: () => {
          sheet.review(true);
          pager.step(1);
        },
      },
      {
        keys: ['F4', 'Shift+F4'],
        does: 'Next or previous filter',
        run: (back) => this.queryControls.stepFilter(back ? -1 : 1),
      },
      { keys: matchKeys, does: 'Use an earlier translation', inEditor: true, run: (i) => inspector.useMatch(i) },
      { keys: ['Ctrl+Z', 'Ctrl+Y'], does: 'Undo or redo in this line' },
      { keys: ['Ctrl+F'], does: 'Search the project', run: () => this.queryControls.search.select() },
      { keys: ['Ctrl+H'], does: 'Replace', run: () => replacer.open(pager.query) },
      { keys: ['Ctrl+G'], does: 'Add the selected words to the glossary', run: () => this.newTerm.open() },
      { keys: ['F2'], does: 'Go to the line’s earlier versions', run: () => inspector.versions.focus() },
      { keys: ['Ctrl+P'], does: 'Find a script', run: () => scripts.filter.select() },
      { keys: ['Ctrl+S'], does: 'Save now', run: () => store.flush() },
      { keys: ['F8'], does: 'Go to a conflict or a failed save', run: () => saving.focusFirstTrouble() },
      { keys: ['Alt+Enter'], does: 'Go to the remedy for a fault', run: () => inspector.focusRemedy() },
      { keys: ['F1'], does: 'This list', run: () => this.help.showModal() },
    ];
  }

  /** Another program may read or write the files whenever this window is in the background. */
  #watchWindow() {
    addEventListener('blur', () => this.store.flush());
    addEventListener('focus', () => {
      if (!this.element.hidden) this.#follow();
    });
    addEventListener('beforeunload', (event) => {
      if (this.sheet.editor.composing || this.sheet.typeAhead.holdsInput) event.preventDefault();
    });
  }

  /** @param {import('./store.js').Entry} entry */
  #entryChanged(entry) {
    this.rescue.keep();
    this.sheet.redraw(entry);
    this.saving.update();
    if (entry === this.sheet.current) this.inspector.show();
    if (!entry.unsaved) this.scripts.refresh(recountDelay);
  }

  #lineSelected() {
    const line = this.sheet.current?.line;
    this.inspector.show();
    if (line) this.#rememberPlace(line);
  }

  #queryChanged() {
    this.queryControls.update();
    this.scripts.choose(this.pager.query.script);
    this.#rememberPlace();
  }

  /**
   * Keeps the place in the address, for a reload.
   * @param {Line} [line]
   */
  #rememberPlace(line) {
    if (!this.element.hidden) history.replaceState(null, '', addressOf(this.pager.query, line));
  }

  /** @param {string} script */
  #openScript(script) {
    this.pager.open({ script, search: '' });
  }

  /** @param {string} comment */
  #dismiss(comment) {
    if (this.sheet.current) this.store.dismiss(this.sheet.current, comment).catch(complain);
    this.sheet.editor.focus();
  }

  /**
   * Reads the lines on the page again. They stay on it even if they have left its filter.
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #reread(signal) {
    const { pager, sheet } = this;
    this.scripts.refresh();
    if (pager.isLoading) return;
    if (sheet.entries.length === 0) {
      pager.open({}, { focus: false });
      return;
    }

    const askedAt = performance.now();
    const wanted = sheet.entries.map(({ line }) => ({ script: line.script, id: line.id }));
    /** @type {Line[]} */
    const lines = await post('reread', wanted, { signal });
    if (signal.aborted || pager.isLoading) return;

    const currentID = sheet.current?.line.id;
    const someAreGone = lines.length < sheet.entries.length;
    if (someAreGone && !sheet.editor.composing) {
      const from = lines.find(({ id }) => id === currentID);
      pager.open({}, { from, focus: Boolean(from) && sheet.editor.hasFocus });
      return;
    }

    for (const line of lines) {
      const isBeingComposed = sheet.editor.composing && line.id === currentID;
      if (!isBeingComposed) sheet.redraw(this.store.accept(line, askedAt));
    }
    this.saving.update();
    this.inspector.refresh();
  }
}

/**
 * @param {string} key
 * @param {string} does
 */
function tip(key, does) {
  return el('span', {}, el('kbd', {}, key), ` ${does}`);
}

/** @param {unknown} error */
function complain(error) {
  toast(messageOf(error), 'error');
}
