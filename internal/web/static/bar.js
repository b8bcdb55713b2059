// The bar at the top of the page.
import { chosenLanguage } from './api.js';
import { el, fill } from './dom.js';
import { savedHere } from './unsaved.js';
import { badge, toast } from './widgets.js';

const bar = /** @type {HTMLElement} */ (document.getElementById('bar'));

/**
 * @param {import('./api.js').State} state
 * @param {Record<string, {title: string}>} views
 */
export function drawBar({ project, path }, views) {
  const subject = project ? [project.name, project.game].filter(Boolean).join(' · ') : path;
  document.title = subject ? `${subject} · vnkit` : 'vnkit';

  const links = Object.entries(views).map(([name, { title }]) => el('a', { href: `#${name}` }, title));
  fill(bar,
    el('span', { class: 'brand' }, el('img', { src: 'icon.svg', alt: '', width: 22, height: 22 }), 'vnkit'),
    el('nav', { 'aria-label': 'Views' }, links),
    el('span', { class: 'subject muted clip' }, subject),
    project && languagePicker(project.languages),
    themePicker());
}

/** @param {string} name */
export function markCurrentView(name) {
  for (const link of bar.querySelectorAll('a')) link.ariaCurrent = link.hash === `#${name}` ? 'page' : null;
}

/**
 * Flags the link to Translate, so that a line that cannot be saved is seen from every view.
 * @param {boolean} unsaved
 */
export function markUnsaved(unsaved) {
  bar.querySelector('a[href="#translate"]')?.classList.toggle('unsaved', unsaved);
}

/** @param {string[]} languages */
function languagePicker(languages) {
  if (languages.length <= 1) return languages.length > 0 && badge('', languages[0]);

  const options = languages.map((tag) => el('option', { selected: tag === chosenLanguage }, tag));
  const picker = el('select', { 'aria-label': 'Language' }, options);
  picker.addEventListener('change', async () => {
    const wanted = picker.value;
    picker.value = chosenLanguage; // The old language is in use until the page has gone.

    if (await savedHere()) location.search = `lang=${encodeURIComponent(wanted)}`;
    else toast('A line is not saved. Settle it in Translate before you change the language.', 'error');
  });
  return picker;
}

function themePicker() {
  const names = ['System', 'Light', 'Dark'];
  const options = names.map((name) => el('option', { value: name.toLowerCase() }, `${name} theme`));
  const picker = el('select', { 'aria-label': 'Theme' }, options);
  picker.addEventListener('change', () => useTheme(picker.value));

  picker.value = localStorage.getItem('theme') ?? 'system';
  useTheme(picker.value);
  return picker;
}

/** @param {string} theme */
function useTheme(theme) {
  document.documentElement.dataset.theme = theme;
  localStorage.setItem('theme', theme);
}
