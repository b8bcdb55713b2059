// Shows tokens as words and chips. Only vnkit decides what is a code.
import { el } from '../dom.js';

/**
 * @typedef {object} Token
 * @property {string} kind
 * @property {string} raw
 * @property {string} [end] is the code that ends the style which this one starts
 * @property {string[]} [parts] are a ruby's marks and words by turns
 * @property {string} [ruby] is a name that the marks of one ruby share
 */

/** @param {Token[]} tokens */
export const rawOf = (tokens) => tokens.map((token) => token.raw).join('');

/**
 * @param {string} raw
 * @returns {Token}
 */
export const words = (raw) => ({ kind: 'text', raw });

/** @type {Token} */
export const newBox = { kind: 'box', raw: '{box}' };

/** A translation should keep the source's tokens of these kinds. */
const kindsToKeep = ['code', 'style', 'placeholder'];

let rubiesNamed = 0;

/**
 * Leaves only text and chips: ruby is opened up, so that its words can be edited.
 * @param {Token[]} tokens
 * @param {string} lineBreak as the engine spells it
 * @returns {Token[]}
 */
export function pieces(tokens, lineBreak) {
  return tokens.flatMap((token) => {
    if (token.kind === 'broken' || token.raw === lineBreak) return [words(token.raw)];
    if (!token.parts) return [token];

    const ruby = String(rubiesNamed++);
    return token.parts.map((raw, i) => (i % 2 === 0 ? { kind: 'mark', raw, ruby } : words(raw)));
  });
}

/** @param {Token} token */
export function chip({ kind, raw, ruby }) {
  const data = { 'data-kind': kind, 'data-raw': raw, 'data-ruby': ruby };
  return el('span', { class: 'chip', contenteditable: 'false', ...data }, kind === 'break' ? '↵' : raw);
}

/**
 * @param {Token[]} tokens
 * @param {string} lineBreak
 */
export function nodesOf(tokens, lineBreak) {
  return pieces(tokens, lineBreak).map((piece) => {
    if (piece.kind === 'text') return piece.raw.replaceAll(lineBreak, '\n');
    return chip(piece);
  });
}

/**
 * Reads back what nodesOf made, with whatever the browser has added to it.
 * @param {Node} parent
 * @param {string} lineBreak
 * @returns {Token[]}
 */
export function tokensOf(parent, lineBreak) {
  return [...parent.childNodes].flatMap((node) => {
    if (node instanceof Text) return [words(node.data.replaceAll('\n', lineBreak))];

    const { kind, raw, ruby } = /** @type {HTMLElement} */ (node).dataset;
    return kind && raw ? [{ kind, raw, ruby }] : tokensOf(node, lineBreak);
  });
}

/**
 * Shows a translation that is not being edited.
 * @param {'div' | 'span'} tag
 * @param {Token[]} tokens
 * @param {import('./view.js').Languages} languages
 */
export function translationText(tag, tokens, { target, lineBreak }) {
  return el(tag, { class: 'text', lang: target }, nodesOf(tokens, lineBreak));
}

/**
 * Returns what is left on each side of a range. A chip goes whole, and a ruby that loses one mark loses all three.
 * @param {Token[]} tokens
 * @param {number} start
 * @param {number} end
 */
export function cutOut(tokens, start, end) {
  const before = [];
  const after = [];
  const cutRubies = new Set();

  let at = 0;
  for (const token of tokens) {
    if (token.kind === 'text') {
      before.push(words(token.raw.slice(0, Math.max(start - at, 0))));
      after.push(words(token.raw.slice(Math.max(end - at, 0))));
    } else if (at + token.raw.length <= start) {
      before.push(token);
    } else if (at >= end) {
      after.push(token);
    } else if (token.ruby) {
      cutRubies.add(token.ruby);
    }
    at += token.raw.length;
  }

  /** @param {Token} token */
  const isKept = (token) => !cutRubies.has(token.ruby);
  return { before: before.filter(isKept), after: after.filter(isKept) };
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
  // Each token of the target answers for one of the source only, since a code may be needed twice.
  const unmatched = target.map((token) => token.raw);
  const missing = [];
  for (const token of source) {
    const at = unmatched.indexOf(token.raw);
    if (at >= 0) unmatched.splice(at, 1);
    else if (kindsToKeep.includes(token.kind)) missing.push(token);
  }
  return missing;
}
