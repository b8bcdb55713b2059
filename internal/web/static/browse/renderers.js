// Draws each kind of content.
import { url } from '../api.js';
import { el, fill } from '../dom.js';
import { size } from '../numbers.js';
import { badge, emptyState, muted } from '../widgets.js';
import { icon } from './icons.js';
import { linkTo } from './model.js';

/** @typedef {import('./model.js').Entry} Entry */
/** @typedef {{text: string, role?: string}} Span */
/**
 * @typedef {object} Preview
 * @property {import('./model.js').Kind} kind
 * @property {string} detail
 * @property {number} size
 * @property {string} problem
 * @property {number} page
 * @property {number} pages
 * @property {number} first
 * @property {string[]} [lines]
 * @property {(Span[] | null)[]} [spans]
 * @property {boolean} [disassembled]
 * @property {string[]} [columns]
 * @property {string[][]} [rows]
 * @property {string} [hex]
 */

const zoomPercents = [25, 50, 100, 200, 400, 800];
const bytesInRow = 16;
/** This is the width of a full row of bytes, with the gap before its letters. */
const hexWidth = 51;
const downloadAdvice = 'Download it to open it in another program.';

let addressesMade = 0;

/**
 * Each address is new, since a page keeps the pictures that it has seen.
 * @param {import('../api.js').Params} params
 */
export function mediaAddress(params) {
  return url('browse/media', { ...params, n: addressesMade++ });
}

/**
 * @param {string} src
 * @param {string} name
 * @param {HTMLElement} tools gets the size and the zoom
 */
export function picture(src, name, tools) {
  const image = el('img', { src, alt: name, class: 'checkered fit' });
  const stage = el('div', { class: 'stage' }, image);

  image.addEventListener('load', () => {
    fill(tools, muted(`${image.naturalWidth} × ${image.naturalHeight}`), zoomPicker(image));
  });
  image.addEventListener('error', () => fill(stage, emptyState('This image cannot be shown', downloadAdvice)));
  return stage;
}

/** @param {HTMLImageElement} image */
function zoomPicker(image) {
  const picker = el('select', { 'aria-label': 'Zoom' },
    el('option', { value: 0 }, 'Fit'),
    zoomPercents.map((percent) => el('option', { value: percent / 100 }, `${percent}%`)));

  picker.addEventListener('change', () => {
    const factor = Number(picker.value);
    image.classList.toggle('fit', !factor);
    image.style.width = factor ? `${image.naturalWidth * factor}px` : '';
    image.style.imageRendering = factor > 1 ? 'pixelated' : '';
  });
  return picker;
}

/** @param {string} src */
export function sound(src) {
  const audio = el('audio', { src, controls: true, preload: 'metadata' });
  const stage = el('div', { class: 'stage' }, el('div', { class: 'player' }, icon('sound'), audio));

  audio.addEventListener('error', () => fill(stage, emptyState('This browser cannot play it', downloadAdvice)));
  return stage;
}

/** @param {Preview} preview */
export function numberedLines({ lines = [], spans = [], first }) {
  const rows = lines.map((line, i) => numberedRow(first + i + 1, spans[i]?.map(coloured) ?? [line]));
  return el('div', { class: 'lines mono' }, rows);
}

/**
 * @param {number | string} number
 * @param {import('../dom.js').Child[]} content
 */
function numberedRow(number, content) {
  return el('div', { 'data-number': number }, el('span', {}, content));
}

/** @param {Span} span */
function coloured({ text, role }) {
  return role ? el('span', { class: `syntax-${role}` }, text) : text;
}

/** @param {Preview} preview */
export function table({ rows = [], columns = [], first }) {
  if (rows.length === 0) return emptyState('An empty table', 'It has no rows.');

  const headings = rows[0].map((_, i) => el('th', { scope: 'col' }, columns[i] ?? i));
  const body = rows.map((cells, i) => el('tr', {},
    el('th', { scope: 'row' }, first + i),
    cells.map((cell) => el('td', {}, cell))));
  return el('table', {},
    el('thead', {}, el('tr', {}, el('th', {}, 'Row'), headings)),
    el('tbody', {}, body));
}

/** @param {Preview} preview */
export function hexDump({ hex = '', first }) {
  if (!hex) return emptyState('An empty file', 'It has no bytes.');

  const bytes = hex.match(/../g) ?? [];
  const rows = [];
  for (let at = 0; at < bytes.length; at += bytesInRow) rows.push(hexRow(first + at, bytes.slice(at, at + bytesInRow)));
  return el('div', { class: 'lines hex mono' }, rows);
}

/**
 * @param {number} offset
 * @param {string[]} bytes are two hexadecimal digits each
 */
function hexRow(offset, bytes) {
  const half = bytesInRow / 2;
  const digits = `${bytes.slice(0, half).join(' ')}  ${bytes.slice(half).join(' ')}`;
  const letters = bytes.map((byte) => String.fromCharCode(parseInt(byte, 16))).join('');
  const printable = letters.replace(/[^ -~]/g, '·');
  return numberedRow(offset.toString(16).padStart(8, '0'), [digits.padEnd(hexWidth), muted(printable)]);
}

/**
 * @param {Entry[]} entries
 * @param {import('./model.js').Model} model
 */
export function tiles(entries, model) {
  return el('div', { class: 'tiles' }, entries.map((entry) => tile(entry, model.assets.has(entry.path))));
}

/**
 * @param {Entry} entry
 * @param {boolean} replaced
 */
function tile(entry, replaced) {
  // The second half of a double click would land on a tile of the folder that the first has opened.
  const onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.preventDefault();
  return el('a', { class: 'tile', href: linkTo(entry), title: entry.name, 'data-path': entry.path, onclick },
    el('span', { class: 'face' }, entry.kind === 'image' ? thumbnail(entry, replaced) : icon(entry.kind)),
    el('span', { class: 'clip' }, entry.name),
    el('span', { class: 'row muted' },
      size(entry.size),
      replaced && badge('good', 'replaced'),
      entry.damage && badge('error', 'damaged')));
}

/**
 * @param {Entry} entry
 * @param {boolean} replaced
 */
function thumbnail({ path, kind }, replaced) {
  // The address comes after "loading", or some browsers fetch the picture at once.
  const src = mediaAddress({ path, replaced, small: true });
  const image = el('img', { loading: 'lazy', class: 'checkered', alt: '', src });
  image.addEventListener('error', () => image.replaceWith(icon(kind)));
  return image;
}
