// Draws each kind of content.
import { url } from '../api.js';
import { el, fill } from '../dom.js';
import { size } from '../numbers.js';
import { emptyState } from '../widgets.js';
import { icon } from './icons.js';

/** @typedef {import('./model.js').Entry} Entry */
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
 * @property {string[]} [columns]
 * @property {string[][]} [rows]
 * @property {string} [hex]
 */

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
  const zoom = el('select', { 'aria-label': 'Zoom' }, el('option', { value: 0 }, 'Fit'),
    [25, 50, 100, 200, 400, 800].map((percent) => el('option', { value: percent / 100 }, `${percent}%`)));
  zoom.addEventListener('change', () => {
    const factor = Number(zoom.value);
    image.classList.toggle('fit', !factor);
    image.style.width = factor ? `${image.naturalWidth * factor}px` : '';
    image.style.imageRendering = factor > 1 ? 'pixelated' : '';
  });
  image.addEventListener('load', () => fill(tools, el('span', { class: 'muted' }, `${image.naturalWidth} × ${image.naturalHeight}`), zoom));
  const stage = el('div', { class: 'stage' }, image);
  image.addEventListener('error', () => fill(stage, emptyState('This image cannot be shown', 'Download it to open it in another program.')));
  return stage;
}

/** @param {string} src */
export function sound(src) {
  const stage = el('div', { class: 'stage' });
  const onerror = () => fill(stage, emptyState('This browser cannot play it', 'Download it to open it in another program.'));
  fill(stage, el('div', { class: 'player' }, icon('sound'), el('audio', { src, controls: true, preload: 'metadata', onerror })));
  return stage;
}

/** @param {string} line */
function highlighted(line) {
  return line.split(/("(?:[^"\\]|\\.)*"|#.*$)/).map((part, i) => (i % 2 ? el('span', { class: part[0] === '#' ? 'muted' : 'string' }, part) : part));
}

/** @param {Preview} preview */
export function lines({ lines = [], first, kind }) {
  return el('div', { class: 'lines mono' }, lines.map((line, i) =>
    el('div', { 'data-number': first + i + 1 }, el('span', {}, kind === 'script' ? highlighted(line) : line))));
}

/** @param {Preview} preview */
export function table({ rows = [], columns = [], first }) {
  if (!rows[0]) return emptyState('An empty table', 'It has no rows.');
  return el('table', {},
    el('thead', {}, el('tr', {}, el('th', {}, 'Row'), rows[0].map((_, i) => el('th', { scope: 'col' }, columns[i] ?? i)))),
    el('tbody', {}, rows.map((row, i) => el('tr', {}, el('th', { scope: 'row' }, first + i), row.map((cell) => el('td', {}, cell))))));
}

/** @param {Preview} preview */
export function bytes({ hex = '', first }) {
  if (!hex) return emptyState('An empty file', 'It has no bytes.');
  return el('div', { class: 'lines hex mono' }, (hex.match(/.{1,32}/g) ?? []).map((row, i) => {
    const pairs = row.match(/../g) ?? [];
    const letters = pairs.map((pair) => String.fromCharCode(parseInt(pair, 16))).join('').replace(/[^ -~]/g, '·');
    return el('div', { 'data-number': (first + 16 * i).toString(16).padStart(8, '0') },
      el('span', {}, `${pairs.slice(0, 8).join(' ')}  ${pairs.slice(8).join(' ')}`.padEnd(51), el('span', { class: 'muted' }, letters)));
  }));
}

/**
 * @param {Entry[]} entries
 * @param {import('./model.js').Model} model
 */
export function tiles(entries, model) {
  return el('div', { class: 'tiles' }, entries.map((entry) => {
    const { path, kind, name } = entry;
    const replaced = model.assets.has(path);
    const face = el('span', { class: 'face' });
    const onerror = () => fill(face, icon(kind));
    fill(face, kind === 'image' ? el('img', { loading: 'lazy', class: 'checkered', alt: '', onerror, src: mediaAddress({ path, replaced, small: true }) }) : icon(kind));
    return el('a', { class: 'tile', href: linkTo(entry), title: name, 'data-path': path }, face, el('span', { class: 'clip' }, name),
      el('span', { class: 'row muted' }, size(entry.size),
        replaced && el('span', { class: 'badge good' }, 'replaced'), entry.damage && el('span', { class: 'badge error' }, 'damaged')));
  }));
}

/** @param {Entry} entry */
export function linkTo({ path }) {
  return `#browse?${new URLSearchParams({ path })}`;
}
