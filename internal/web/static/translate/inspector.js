// What stands beside the current line: its preview, findings and hints.
import { get, post } from '../api.js';
import { el, fill } from '../dom.js';
import { errorNotice } from '../widgets.js';
import { nodesOf, trimmed, words } from './markup.js';
import { latest } from './timing.js';

/** @typedef {import('./markup.js').Token} Token */
/** @typedef {{glossary: {source: string, target: string, note: string}[], memory: {id: string, source: string, tokens: Token[], percent: number}[]}} Hints */

const typingDelay = 150;

/**
 * @param {string} title
 * @param {(Node | false | '')[]} content
 */
const section = (title, content) => content.some(Boolean) && el('section', {}, el('h3', {}, title), content);

/**
 * @param {import('./editor.js').Editor} editor
 * @param {import('./view.js').Languages} languages
 * @param {(comment: string) => unknown} dismiss
 */
export function inspector(editor, languages, dismiss) {
  /** @type {import('./store.js').Line | undefined} */
  let line;
  const picture = el('canvas', { role: 'img', 'aria-label': 'The line in the game’s text box', width: 0, height: 0 });
  const id = el('p', { class: 'muted mono id' });
  const findings = el('section', { class: 'findings', 'aria-live': 'polite' });
  const hints = el('div', { class: 'parts hints' });
  const notes = el('div', { class: 'parts notes' });
  const body = el('div', { class: 'parts' }, el('section', {}, el('h3', {}, 'Preview'), picture, id), findings, hints, notes);
  const idle = el('p', { class: 'muted' }, 'Pick a line to see it in the game’s text box.');

  const review = latest(async (signal) => {
    if (!line) return;
    /** @type {{tokens: Token[], findings: import('../api.js').Finding[], preview: string}} */
    const answer = await post('review', { script: line.script, id: line.id, target: editor.raw }, { signal });
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(answer.preview), (byte) => byte.charCodeAt(0))]));
    if (signal.aborted) return;
    editor.recognise(answer.tokens);
    Object.assign(picture, { width: bitmap.width, height: bitmap.height });
    picture.getContext('2d')?.drawImage(bitmap, 0, 0);
    bitmap.close();
    fill(findings, el('h3', {}, 'Checks'),
      answer.findings.map(({ severity, rule, message }) => el('div', { class: `notice ${severity}` }, el('strong', {}, rule), ': ', message)),
      answer.findings.length === 0 && (editor.raw ? el('div', { class: 'notice good' }, 'No problems found.') : el('p', { class: 'muted' }, 'Not translated yet: the preview shows the source.')));
  }, (error) => {
    picture.height = 0;
    fill(findings, errorNotice(error));
  });

  const suggest = latest(async (signal) => {
    if (!line) return;
    const { script, id, source } = line;
    /** @type {Hints} */
    const { glossary, memory } = await get('hints', { script, id }, { signal });
    if (signal.aborted) return;
    fill(hints,
      section('Glossary', glossary.map((term) => el('button', { class: 'hint', title: 'Insert this term', onclick: () => editor.insert([words(term.target)]) },
        el('span', {}, el('span', { lang: languages.source }, term.source), ' → ', el('strong', { lang: languages.target }, term.target)),
        term.note && el('small', { class: 'muted' }, term.note)))),
      section('Earlier translations', memory.map((match, i) => {
        const tokens = trimmed(match.tokens, source);
        return el('button', { class: 'hint match', title: `Use the translation of ${match.id}`, onclick: () => editor.replaceAll(tokens) },
          el('span', { class: 'row' },
            el('span', { class: `badge ${match.percent === 100 ? 'good' : ''}` }, `${match.percent}%`),
            el('small', { class: 'grow clip muted', lang: languages.source }, match.source), el('kbd', {}, `Ctrl+${i + 1}`)),
          el('span', { class: 'text', lang: languages.target }, nodesOf(tokens, languages.lineBreak)));
      })));
  }, (error) => fill(hints, errorNotice(error)));

  /** @param {string} comment */
  const commentOf = (comment) => el('div', { class: 'notice row' }, el('span', { class: 'grow' }, comment),
    comment.startsWith('conflict: ') && el('button', { title: 'Remove this comment from the file', onclick: () => dismiss(comment) }, 'Dismiss'));

  return {
    element: el('aside', { class: 'inspector', 'aria-label': 'About this line' }, idle, body),
    /** @param {import('./store.js').Line} [shown] */
    show(shown) {
      const moved = shown?.id !== line?.id || shown?.source !== line?.source;
      line = shown;
      body.hidden = !line;
      idle.hidden = Boolean(line);
      review(moved ? 0 : typingDelay);
      if (moved) {
        fill(hints);
        suggest(typingDelay);
      }
      if (!line) return;
      id.textContent = line.id;
      fill(notes,
        section('Previous source', [line.previous_source !== '' && el('p', { class: 'notice', lang: languages.source }, line.previous_source)]),
        section('Comments', [line.note, ...line.comments].filter(Boolean).map(commentOf)));
    },
    /** @param {number} i */
    useMatch(i) {
      /** @type {HTMLElement | undefined} */ (hints.querySelectorAll('.match')[i])?.click();
    },
  };
}
