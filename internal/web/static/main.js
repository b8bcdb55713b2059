// Starts the page, and switches between its views.
import { get, pinLanguage } from './api.js';
import { drawBar, markCurrentView } from './bar.js';
import { browseView } from './browse/view.js';
import { fill } from './dom.js';
import { shipView } from './ship/view.js';
import { translateView } from './translate/view.js';
import { failedState } from './widgets.js';

/** @typedef {import('./api.js').State} State */
/**
 * A view is made once and then kept, so that it loses nothing while hidden.
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(params: URLSearchParams) => unknown} [show] is called at each visit, with what follows "?" in "#name?…"
 */

/** @type {Record<string, {title: string, make: (state: State) => View, made?: View}>} */
const views = {
  browse: { title: 'Browse', make: browseView },
  translate: { title: 'Translate', make: translateView },
  ship: { title: 'Ship', make: shipView },
};

const stage = /** @type {HTMLElement} */ (document.getElementById('views'));

/** @param {State} state */
function defaultView(state) {
  if (state.project) return 'translate';
  return state.path ? 'browse' : 'ship';
}

/**
 * Shows the view that the address names.
 * @param {State} state
 */
function route(state) {
  const [asked = '', params] = location.hash.slice(1).split('?');
  const name = Object.hasOwn(views, asked) ? asked : defaultView(state);

  const view = views[name];
  if (!view.made) {
    view.made = view.make(state);
    view.made.element.classList.add('view');
    stage.append(view.made.element);
  }

  for (const { made } of Object.values(views)) {
    if (made) made.element.hidden = made !== view.made;
  }
  markCurrentView(name);
  view.made.show?.(new URLSearchParams(params));
}

async function start() {
  /** @type {State} */
  const state = await get('state');
  if (state.project) pinLanguage(state.project);

  drawBar(state, views);
  addEventListener('hashchange', () => route(state));
  route(state);
}

start().catch((error) => fill(stage, failedState('This cannot be opened', error, () => location.reload())));
