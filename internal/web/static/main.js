// The bar at the top, and the switch between the views.
import { chosenLanguage, get, pinLanguage } from './api.js';
import { browseView } from './browse/view.js';
import { el, errorNotice, fill, toast } from './dom.js';
import { shipView } from './ship/view.js';
import { translateView } from './translate/view.js';
import { savedHere } from './unsaved.js';

/**
 * A view is made once and then kept, so that it loses nothing while hidden.
 * show is called at each visit, with what follows "?" in "#name?…".
 * @typedef {{element: HTMLElement, show: (params: URLSearchParams) => unknown}} View
 */

/** @type {Record<string, {title: string, make: (state: import('./api.js').State) => View, made?: View}>} */
const views = {
  browse: { title: 'Browse', make: browseView },
  translate: { title: 'Translate', make: translateView },
  ship: { title: 'Ship', make: shipView },
};

const bar = /** @type {HTMLElement} */ (document.getElementById('bar'));
const stage = /** @type {HTMLElement} */ (document.getElementById('views'));

function themePicker() {
  const picker = el('select', { 'aria-label': 'Theme' }, ['System', 'Light', 'Dark'].map((name) => el('option', { value: name.toLowerCase() }, `${name} theme`)));
  const apply = () => {
    document.documentElement.dataset.theme = picker.value;
    localStorage.setItem('theme', picker.value);
  };
  picker.value = localStorage.getItem('theme') ?? 'system';
  picker.addEventListener('change', apply);
  apply();
  return picker;
}

/** @param {string[]} languages */
function languagePicker(languages) {
  const picker = el('select', { 'aria-label': 'Language' }, languages.map((tag) => el('option', { selected: tag === chosenLanguage }, tag)));
  picker.addEventListener('change', async () => {
    const wanted = picker.value;
    picker.value = chosenLanguage; // true until the page has gone
    if (await savedHere()) location.search = `lang=${encodeURIComponent(wanted)}`;
    else toast('A line is not saved. Settle it in Translate before you change the language.', 'error');
  });
  return languages.length > 1 ? picker : el('span', { class: 'badge' }, languages[0]);
}

/** @param {import('./api.js').State} state */
function route(state) {
  const [asked = '', params] = location.hash.slice(1).split('?');
  const first = state.project ? 'translate' : state.path ? 'browse' : 'ship';
  const name = Object.hasOwn(views, asked) ? asked : first;
  for (const [key, view] of Object.entries(views)) {
    if (key === name && !view.made) {
      view.made = view.make(state);
      view.made.element.classList.add('view');
      stage.append(view.made.element);
    }
    if (view.made) view.made.element.hidden = key !== name;
    const link = /** @type {HTMLElement} */ (bar.querySelector(`a[href="#${key}"]`));
    link.ariaCurrent = key === name ? 'page' : null;
  }
  views[name]?.made?.show(new URLSearchParams(params));
}

async function start() {
  /** @type {import('./api.js').State} */
  const state = await get('state');
  const { project } = state;
  if (project) pinLanguage(project);
  const subject = project ? `${project.name} · ${project.game}` : state.path;
  document.title = subject ? `${subject} · vnkit` : 'vnkit';
  fill(bar,
    el('span', { class: 'brand' }, el('img', { src: 'icon.svg', alt: '', width: 22, height: 22 }), 'vnkit'),
    el('nav', { 'aria-label': 'Views' }, Object.entries(views).map(([key, view]) => el('a', { href: `#${key}` }, view.title))),
    el('span', { class: 'subject muted clip' }, subject),
    project && languagePicker(project.languages),
    themePicker());
  addEventListener('hashchange', () => route(state));
  route(state);
}

start().catch((error) => fill(stage, el('div', { class: 'empty' },
  el('h2', {}, 'This cannot be opened'), errorNotice(error), el('button', { onclick: () => location.reload() }, 'Try again'))));
