// Find and replace, with each change shown before it is made.
import { post } from '../api.js';
import { el, fill } from '../dom.js';
import { count } from '../numbers.js';
import { errorNotice, toast } from '../widgets.js';
import { latest } from './timing.js';

/** @typedef {{edit: {id: string, target: string}, before: string, fails: boolean}} Change */

const mostShown = 1000;

/**
 * Marks the stretch of text that differs from other.
 * @param {'del' | 'ins'} tag
 * @param {string} text
 * @param {string} other
 */
function marked(tag, text, other) {
  const [a = [], b = []] = [text, other].map((whole) => whole.trimEnd().split(/([^A-Za-zÀ-ɏ])/u));
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const end = a.length - tail;
  return el('span', { class: 'text' }, a.slice(0, head).join(''), el(tag, {}, a.slice(head, end).join('')), a.slice(end).join(''));
}

/**
 * @param {import('./store.js').Store} store
 * @param {string} lang
 * @param {() => void} onReplaced
 */
export function replaceDialog(store, lang, onReplaced) {
  let script = '';
  /** @type {{change: Change, tick: HTMLInputElement}[]} */
  let offered = [];
  const [find, replacement] = [el('input', { lang, oninput: changed }), el('input', { lang, oninput: changed })];
  const [matchCase, onlyHere] = [el('input', { type: 'checkbox', oninput: changed }), el('input', { type: 'checkbox', oninput: changed })];
  const changes = el('div', { class: 'changes', onchange: tally });
  const apply = el('button', { class: 'primary', onclick: replace });
  const ticked = () => offered.filter(({ tick }) => tick.checked).map(({ change }) => change.edit);

  function tally() {
    apply.textContent = `Replace in ${count(ticked().length, 'line')}`;
    apply.disabled = ticked().length === 0;
  }

  const preview = latest(async (signal) => {
    await store.flush();
    const query = { script: onlyHere.checked ? script : '', find: find.value, with: replacement.value, match_case: matchCase.checked };
    /** @type {Change[]} */
    const found = find.value ? await post('replace', query, { signal }) : [];
    if (signal.aborted) return;
    offered = found.slice(0, mostShown).map((change) => ({ change, tick: el('input', { type: 'checkbox', checked: true }) }));
    fill(changes,
      found.length === 0 && el('p', { class: 'muted' }, find.value ? 'No translation would change.' : 'Each change is shown here first. Codes are left alone.'),
      found.length > mostShown && el('p', { class: 'notice warning' }, `These are the first ${mostShown} of ${found.length}. Replace again for the rest.`),
      offered.map(({ change: { edit, before, fails }, tick }) => el('label', { class: 'change', lang }, tick,
        el('small', { class: 'muted' }, edit.id, ' ', fails && el('span', { class: 'badge error' }, 'would fail the check')),
        marked('del', before, edit.target), marked('ins', edit.target, before))));
    tally();
  }, (error) => fill(changes, errorNotice(error)));

  function changed() {
    offered = [];
    tally();
    preview(200);
  }

  async function replace() {
    const edits = ticked();
    apply.disabled = true;
    try {
      const { conflicts } = await store.saveAll(edits);
      if (conflicts.length > 0) throw new Error(`Nothing was replaced: ${count(conflicts.length, 'line')} changed on disk since this preview.`);
      element.close();
      toast(`Replaced in ${count(edits.length, 'line')}.`);
      onReplaced();
    } catch (error) {
      fill(changes, errorNotice(error), el('button', { onclick: changed }, 'Preview again'));
    }
  }

  /** @type {HTMLDialogElement} */
  const element = el('dialog', { class: 'replace', 'aria-label': 'Replace in translations' }, el('div', { class: 'stack' },
    el('h2', {}, 'Replace in translations'),
    el('div', { class: 'sides' }, el('label', { class: 'field' }, el('span', {}, 'Find'), find), el('label', { class: 'field' }, el('span', {}, 'Replace with'), replacement)),
    el('div', { class: 'row' }, el('label', { class: 'row' }, matchCase, 'Match case'), el('label', { class: 'row' }, onlyHere, 'Only this script')),
    changes,
    el('div', { class: 'row' }, el('span', { class: 'grow' }), el('button', { onclick: () => element.close() }, 'Cancel'), apply)));

  return {
    element,
    /** @param {{script: string, search: string}} query */
    open(query) {
      script = query.script;
      onlyHere.disabled = !script;
      onlyHere.checked &&= Boolean(script);
      find.value = query.search || find.value;
      element.showModal();
      find.select();
      changed();
    },
  };
}
