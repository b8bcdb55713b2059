// Start: go on with a project, start one, add a language, or leave.
import { get, post, request, url } from '../api.js';
import { ask } from '../ask.js';
import { el, fill } from '../dom.js';
import { JobPanel } from '../ship/panel.js';
import { requireSaved } from '../unsaved.js';
import {
  badge, button, emptyState, errorNotice, field, form, messageOf, muted, notice, quietButton, row, toast,
} from '../widgets.js';
import { languageInput, languageSuggestions } from './language.js';
import { NewProject } from './new.js';
import { folderField, pathInput } from './picker.js';

/** @typedef {import('./picker.js').Folder & {missing: boolean}} Recent */
/** @typedef {{recent: Recent[], games: import('./picker.js').Folder[], problem?: string}} Offers */
/** @typedef {(name: string, request: import('../jobs.js').JobRequest) => void} Run */

/** @type {Offers | undefined} A view that is made anew starts with these, so that nothing jumps when it has its own. */
let latestOffers;

/**
 * @param {import('../api.js').State} state
 * @returns {import('../main.js').View}
 */
export function startView(state) {
  const fresh = new NewProject(state);
  const recent = el('div', { class: 'stack choices' });
  const existing = pathInput({ name: 'existing', required: true });
  const openTyped = () => run('open', { project: existing.value });
  const opening = el('fieldset', { class: 'stack' },
    recent,
    form({ class: 'row locate' }, openTyped,
      folderField('Folder of a project', existing, { onChosen: openTyped }), el('button', {}, 'Open')));
  const current = el('fieldset', { class: 'stack' }, state.project && currentProject(state.project, run));
  const panel = new JobPanel([current, opening, fresh.element], { askForGame: () => location.assign('#ship') });

  const currentCard = el('div', { class: 'card stack', hidden: !state.project }, current);
  const openCard = el('div', { class: 'card stack' }, el('h2', {}, 'Go on with a project'), opening);
  const newCard = form({ class: 'card stack' }, async () => run('init', await fresh.request()),
    el('h2', {}, 'Start a translation'),
    muted('vnkit takes the game’s text into a project folder that a team can share.'),
    fresh.element);

  /** @type {Record<string, HTMLElement>} Each job is shown in the card that starts it. */
  const cards = { init: newCard, open: openCard, close: openCard, 'add-language': currentCard };

  /** @type {Run} */
  function run(name, settings) {
    cards[name].append(panel.element);
    panel.run(name, settings);
  }

  /** @param {import('../jobs.js').Job} job */
  function showJob(job) {
    const card = cards[job.name];
    panel.element.hidden = !card;
    if (card && panel.element.parentNode !== card) card.append(panel.element);
    panel.show(job);

    const next = /** @type {HTMLElement | null} */ (panel.element.querySelector('a.primary'));
    if (card) next?.focus();
  }

  const element = el('section', { class: 'ship start' },
    el('div', { class: 'row heading' }, el('h1', { class: 'grow' }, 'Projects'), button('Quit vnkit', quit)),
    el('div', { class: 'columns' }, el('div', { class: 'stack' }, currentCard, openCard), newCard),
    languageSuggestions());
  return { element, update: offersIn(recent, fresh, state, run), showJob };
}

/**
 * Returns what brings the recent projects and Steam's games up to date.
 * @param {HTMLElement} recent
 * @param {NewProject} fresh
 * @param {import('../api.js').State} state
 * @param {Run} run
 */
function offersIn(recent, fresh, state, run) {
  let offered = '';

  /** @param {Offers} offers */
  function show(offers) {
    latestOffers = offers;
    if (JSON.stringify(offers) === offered) return; // Drawing again would lose the focus.
    offered = JSON.stringify(offers);

    const others = offers.recent.filter(({ path }) => path !== state.project?.dir);
    fill(recent,
      others.length > 0 && el('h3', {}, 'Recent'),
      others.map((project) => recentRow(project, run, forget)),
      offers.problem && notice('warning', offers.problem));
    fresh.showGames(offers.games);
  }

  async function update() {
    try {
      show(await get('start'));
    } catch (error) {
      offered = '';
      fill(recent, errorNotice(error));
    }
  }

  /** @param {string} path */
  async function forget(path) {
    await request(url('start/recent', { path }),
      { method: 'DELETE' }).catch((error) => toast(messageOf(error), 'error'));
    await update();
    recent.parentElement?.querySelector('button')?.focus();
  }

  if (latestOffers) show(latestOffers);
  return update;
}

/**
 * @param {import('../api.js').Project} project
 * @param {Run} run
 */
function currentProject(project, run) {
  const language = languageInput('new_language');
  const addLanguage = () => run('add-language', { language: language.value.trim() });

  return [
    row(el('h2', { class: 'grow' }, `Open now: ${project.name}`),
      button('Close the project', () => run('close', {}))),
    muted(project.dir),
    el('div', {}, 'Languages: ', project.languages.flatMap((tag) => [badge('', tag), ' '])),
    !project.problem && form({ class: 'row locate' }, addLanguage,
      field('Another language', language), el('button', {}, 'Add the language')),
  ];
}

/**
 * @param {Recent} project
 * @param {Run} run
 * @param {(path: string) => unknown} forget
 */
function recentRow({ name, path, missing }, run, forget) {
  const title = el('span', {}, el('strong', {}, name), ' ', missing && badge('warning', 'no longer there'));
  return row(
    button([title, muted(path)], () => run('open', { project: path }), { class: 'choice grow' }),
    quietButton('Forget', () => forget(path),
      { 'aria-label': `Forget ${name}`, title: 'Takes it off this list. Its files stay.' }));
}

async function quit() {
  const text = 'A step that is running is cancelled. To go on later, start the program again.';
  if (!(await ask('Quit vnkit?', text, 'Quit'))) return;

  try {
    await requireSaved();
    await post('quit', {});
    fill(document.body, el('main', { role: 'alert' }, emptyState('vnkit has stopped', 'You can close this tab.')));
  } catch (error) {
    toast(messageOf(error), 'error');
  }
}
