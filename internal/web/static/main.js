// Starts the page, and switches between its views.
import { get, pinProject, url } from './api.js';
import { drawBar, markCurrentView } from './bar.js';
import { browseView } from './browse/view.js';
import { el, fill } from './dom.js';
import { followJobs } from './jobs.js';
import { settingsView } from './settings/view.js';
import { shipView } from './ship/view.js';
import { startView } from './start/view.js';
import { translateView } from './translate/view.js';
import { failedState, messageOf, toast } from './widgets.js';

/** @typedef {import('./api.js').State} State */
/**
 * A view is made once and then kept, so that it loses nothing while hidden.
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(params: URLSearchParams) => unknown} [show] is called at each visit, with what follows "?" in "#name?…"
 * @property {(state: State) => unknown} [update] is called while it is shown, each time that the state is read
 * @property {(job: Job, state: State) => unknown} [showJob] is called at each change of the latest job
 */
/** @typedef {import('./jobs.js').Job} Job */
/**
 * @typedef {object} Place
 * @property {string} title
 * @property {(state: State) => View} make
 * @property {(state: State) => unknown[]} restsOn lists what makes the view out of date when it changes
 * @property {View} [made]
 * @property {string} [madeFor]
 */

/** @type {Record<string, Place>} */
const views = {
  start: {
    title: 'Start',
    make: startView,
    restsOn: ({ project }) => [project?.dir, project?.languages, project?.problem],
  },
  browse: { title: 'Browse', make: browseView, restsOn: ({ project, path }) => [project?.dir, path] },
  translate: { title: 'Translate', make: translateView, restsOn: ({ project }) => [project?.dir] },
  settings: { title: 'Settings', make: settingsView, restsOn: ({ project }) => [project?.dir, project?.languages] },
  ship: { title: 'Ship', make: shipView, restsOn: ({ project }) => [project?.dir, project?.problem] },
};

const stage = /** @type {HTMLElement} */ (document.getElementById('views'));
/** Stands in for a view that cannot be made until the project's settings are mended. */
const unreadable = el('section', { class: 'view' });

/** @type {State} */
let state;
/** @type {Job | undefined} */
let job;
/** The view of an address that names none. */
let home = '';
let readings = Promise.resolve();

/** @param {State} first */
function defaultView({ project, path }) {
  if (project) return project.problem ? 'ship' : 'translate';
  return path ? 'browse' : 'start';
}

function addressed() {
  const [asked = '', params] = location.hash.slice(1).split('?');
  const name = Object.hasOwn(views, asked) ? asked : home;

  // Without a project there is nothing to ship, and the way to one is shown.
  return { name: name === 'ship' && !state.project ? 'start' : name, params: new URLSearchParams(params) };
}

/** Shows the view that the address names. */
function route() {
  const { name, params } = addressed();
  const view = views[name];
  const problem = state.project?.problem;
  if (!view.made && (!problem || name === 'ship' || name === 'start')) {
    view.made = view.make(state);
    view.madeFor = JSON.stringify(view.restsOn(state));
    view.made.element.classList.add('view');
    stage.append(view.made.element);
    if (job) view.made.showJob?.(job, state);
  }

  fill(unreadable, failedState('The project cannot be read', problem, refresh));
  unreadable.hidden = Boolean(view.made);
  for (const { made } of Object.values(views)) {
    if (made) made.element.hidden = made !== view.made;
  }

  markCurrentView(name);
  view.made?.show?.(params);
}

/** @param {State['project'] | undefined} project */
function barRestsOn(project) {
  return JSON.stringify([project?.dir, project?.problem, project?.languages]);
}

/** Loads the page anew once its project has been left, so that nothing of that one lingers. */
function startAfresh() {
  history.replaceState(null, '', `${location.pathname}#start`);
  location.reload();
}

/** Reads what is open, and brings the page in line without a reload, which would lose a click or a key. */
async function readState() {
  const before = state?.project;
  /** @type {State} */
  const now = await get('state');
  if (before && before.dir !== now.project?.dir) return startAfresh();

  state = now;
  if (state.project) pinProject(state.project);
  if (!home || barRestsOn(before) !== barRestsOn(state.project)) drawBar(state, views);
  home ||= defaultView(state);

  for (const view of Object.values(views)) {
    if (view.made && view.madeFor !== JSON.stringify(view.restsOn(state))) {
      view.made.element.hidden = true; // A hidden view leaves the keys alone.
      view.made.element.remove();
      view.made = undefined;
    }
  }

  const { name } = addressed();
  if (!views[name].made || views[name].made.element.hidden) route();
  markCurrentView(name);
  views[name].made?.update?.(state);
}

/** Reads the state after any reading that is under way, so that the newest is the one kept. */
function refresh() {
  readings = readings.then(readState).catch((error) => toast(messageOf(error), 'error'));
  return readings;
}

/** @param {Job} changed */
async function showJob(changed) {
  // What a job has changed is in place before its outcome offers the next step.
  if (changed.number > 0 && !changed.running) await refresh();

  job = changed;
  for (const { made } of Object.values(views)) made?.showJob?.(job, state);
}

/**
 * Lets vnkit know that a tab is open. One tab does so for all, and hands over when it closes,
 * since a browser has only six connections for them.
 */
function stayPresent() {
  navigator.locks.request('presence', () => new Promise(() => new EventSource(url('presence'))));
}

async function start() {
  stayPresent();
  stage.append(unreadable);
  await readState();

  addEventListener('hashchange', () => {
    route();
    if (views[addressed().name].made?.update) refresh();
  });
  addEventListener('focus', () => {
    if (!unreadable.hidden || views[addressed().name].made?.update) refresh();
  });
  await followJobs(showJob);
}

start().catch((error) => fill(stage, failedState('This cannot be opened', error, () => location.reload())));
