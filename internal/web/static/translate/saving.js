// Says how saving stands, and shows each text that could not be saved.
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { markStuck } from '../unsaved.js';
import { nodesOf } from './markup.js';
import { draftOf, shownOf } from './store.js';

/** @typedef {import('./store.js').Entry} Entry */

/**
 * @param {import('./store.js').Store} store
 * @param {import('./view.js').Languages} languages
 * @param {(entry: Entry) => void} goTo
 * @param {() => void} onSettled
 */
export function savingState(store, languages, goTo, onSettled) {
  const badge = el('span', { role: 'status' });
  const troubles = el('div', { class: 'troubles', onclick: (event) => event.target.closest('.settles') && onSettled() });
  /** @type {unknown[]} */
  let drawn = [];

  /**
   * @param {Entry} entry
   * @param {'mine' | 'theirs'} winner
   * @param {import('./store.js').Draft} draft
   */
  const side = (entry, winner, draft) => el('div', { class: 'side' },
    el('h3', {}, winner === 'mine' ? 'Mine' : 'Theirs, in the file', draft.fuzzy && ' (fuzzy)'),
    el('div', { class: 'text', lang: languages.target }, nodesOf(draft.tokens, languages.lineBreak)),
    el('div', { class: 'row' },
      el('button', { class: 'settles', onclick: () => store.resolve(entry, winner, false) }, `Keep ${winner}`),
      el('button', { class: 'settles', onclick: () => store.resolve(entry, winner, true) }, `Keep ${winner}, note ${winner === 'mine' ? 'theirs' : 'mine'}`)));

  /** @param {Entry} entry */
  function trouble(entry) {
    const { line, theirs } = entry;
    const head = el('div', { class: 'row' },
      el('strong', {}, theirs ? 'This line changed on disk' : 'This line is not saved'),
      el('span', { class: 'grow clip muted mono' }, line.id),
      el('button', { class: 'quiet', onclick: () => goTo(entry) }, 'Go to line'));
    if (theirs) {
      return el('div', { class: 'trouble conflict' }, head,
        theirs.source !== line.source && el('p', {}, 'Its source is now: ', el('span', { lang: languages.source }, theirs.source)),
        el('div', { class: 'sides' }, side(entry, 'mine', shownOf(entry)), side(entry, 'theirs', draftOf(theirs))),
        el('p', { class: 'muted' }, '“Note” keeps the other text as a comment on the line.'));
    }
    return el('div', { class: 'trouble failed' }, head, el('p', {}, entry.error),
      el('div', { class: 'side text', lang: languages.target }, nodesOf(shownOf(entry).tokens, languages.lineBreak)),
      el('div', { class: 'row' },
        el('span', { class: 'grow muted' }, 'Your text stays here, and saving is tried again.'),
        el('button', { class: 'settles', onclick: () => store.flush() }, 'Retry now'),
        el('button', { class: 'settles', onclick: () => store.edit(entry, undefined) }, 'Discard my text')));
  }

  function update() {
    const stuck = [...store.unsaved].filter((entry) => entry.theirs || entry.error);
    markStuck(stuck.length > 0);
    const [kind, text] = stuck.length > 0 ? ['error', `${count(stuck.length, 'line')} not saved`] : store.unsaved.size > 0 ? ['', 'Saving…'] : ['good', 'Saved'];
    badge.className = `save-state badge ${kind}`;
    if (badge.textContent !== text) badge.textContent = text;
    document.querySelector('#bar a[href="#translate"]')?.classList.toggle('unsaved', stuck.length > 0);
    const now = stuck.flatMap((entry) => [entry.draft, entry.theirs, entry.error]);
    if (now.length === drawn.length && now.every((part, i) => part === drawn[i])) return; // a retry must not take the focus
    drawn = now;
    fill(troubles, stuck.map(trouble));
  }

  update();
  return { badge, troubles, update };
}
