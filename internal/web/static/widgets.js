// The small parts that every view is made of. Their looks are in base.css.
import { el } from './dom.js';
import { remediesOf, remedyControls } from './remedies.js';

/** @typedef {import('./dom.js').Child} Child */
/** @typedef {Record<string, import('./dom.js').Attribute>} Attributes */
/** @typedef {'' | 'good' | 'warning' | 'error'} Tone The empty tone is neutral. */

const goodToastMilliseconds = 4000;
const badToastMilliseconds = 12000;

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return el('button', { ...attributes, onclick }, label);
}

/**
 * Makes a button with no frame, for what is not the main thing to do.
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function quietButton(label, onclick, attributes = {}) {
  return button(label, onclick, { class: 'quiet', ...attributes });
}

/**
 * Makes a link that looks like the main button.
 * @param {string} label
 * @param {string} href
 * @param {Attributes} [attributes]
 */
export function primaryLink(label, href, attributes = {}) {
  return el('a', { class: 'button primary', href, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  return el('label', { class: 'field' }, el('span', {}, label), control, hint && muted(hint));
}

/**
 * @param {string} label
 * @param {HTMLInputElement} checkbox
 */
export function checkboxField(label, checkbox) {
  return el('label', { class: 'row' }, checkbox, label);
}

/** @param {...(Child | Child[])} children */
export function row(...children) {
  return el('div', { class: 'row' }, ...children);
}

/** @param {string} text */
export function muted(text) {
  return el('span', { class: 'muted' }, text);
}

/**
 * @param {Tone} tone
 * @param {Child} text
 * @param {string} [tooltip]
 */
export function badge(tone, text, tooltip) {
  return el('span', { class: `badge ${tone}`, title: tooltip }, text);
}

/**
 * @param {Tone} tone
 * @param {...Child} children
 */
export function notice(tone, ...children) {
  return el('div', { class: `notice ${tone}` }, children);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Shows an error with the controls that mend it.
 * @param {unknown} error
 * @param {import('./remedies.js').Actions} [actions]
 */
export function errorNotice(error, actions) {
  const controls = remedyControls(remediesOf(error), actions);
  return el('div', { class: 'notice error', role: 'alert' }, messageOf(error), controls);
}

/**
 * Fills a place that has nothing to show.
 * @param {string} title
 * @param {string} text
 * @param {...Child} actions
 */
export function emptyState(title, text, ...actions) {
  return el('div', { class: 'empty' }, el('h2', {}, title), el('p', {}, text), actions);
}

/**
 * Fills a place whose content could not be read.
 * @param {string} title
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function failedState(title, error, retry) {
  return el('div', { class: 'empty' }, el('h2', {}, title), errorNotice(error), button('Try again', retry));
}

/**
 * Shows a message in the corner for a while. Bad news stays longer.
 * @param {string} message
 * @param {Tone} [tone]
 */
export function toast(message, tone = 'good') {
  const shown = notice(tone, message);
  shown.addEventListener('click', () => shown.remove());
  document.getElementById('toasts')?.append(shown);
  setTimeout(() => shown.remove(), tone === 'good' ? goodToastMilliseconds : badToastMilliseconds);
}

/**
 * Makes a form that stays on the page when it is sent.
 * @param {Attributes} attributes
 * @param {() => unknown} submit
 * @param {...Child} children
 */
export function form(attributes, submit, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return el('form', { ...attributes, onsubmit }, children);
}
