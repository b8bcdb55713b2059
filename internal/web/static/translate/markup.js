// Shows tokens as words and chips. Only vnkit decides what is a code.
import { el } from '../dom.js';

/** @typedef {{kind: string, raw: string, ruby?: string}} Token The three marks of one ruby share a name. */

/** @param {Token[]} tokens */
export const rawOf = (tokens) => tokens.map((token) => token.raw).join('');

/**
 * @param {string} raw
 * @returns {Token}
 */
export const words = (raw) => ({ kind: 'text', raw });

let rubies = 0;

/**
 * Leaves only text and chips: ruby is opened up, so that its words can be edited.
 * @param {Token[]} tokens
 * @param {string} lineBreak as the engine spells it
 * @returns {Token[]}
 */
export function pieces(tokens, lineBreak) {
  return tokens.flatMap((token) => {
    if (token.kind === 'broken' || token.raw === lineBreak) return [words(token.raw)];
    if (token.kind !== 'ruby') return [token];
    const [first = '', second = ''] = token.raw.slice('@r'.length).split('@');
    const mark = { kind: 'mark', ruby: String(rubies++) };
    return [{ ...mark, raw: '@r' }, words(first), { ...mark, raw: '@' }, words(second), { ...mark, raw: '@' }];
  });
}

/** @param {Token} token */
export function chip({ kind, raw, ruby }) {
  return el('span', { class: 'chip', contenteditable: 'false', 'data-kind': kind, 'data-raw': raw, 'data-ruby': ruby }, kind === 'break' ? '↵' : raw);
}

/**
 * @param {Token[]} tokens
 * @param {string} lineBreak
 */
export function nodesOf(tokens, lineBreak) {
  return pieces(tokens, lineBreak).map((piece) => (piece.kind === 'text' ? piece.raw.replaceAll(lineBreak, '\n') : chip(piece)));
}

/**
 * Drops the last line break where a save would add it again.
 * @param {Token[]} tokens
 * @param {string} source
 */
export function trimmed(tokens, source) {
  return source.endsWith('\n') && tokens.at(-1)?.raw === '\n' ? tokens.slice(0, -1) : tokens;
}

/**
 * Returns the source's codes that the target lacks, in order.
 * @param {Token[]} source
 * @param {Token[]} target
 */
export function missingCodes(source, target) {
  const present = target.map((token) => token.raw);
  return source.filter(({ kind, raw }) => {
    const at = present.indexOf(raw);
    if (at >= 0) present.splice(at, 1);
    return at < 0 && ['code', 'style', 'placeholder'].includes(kind);
  });
}
