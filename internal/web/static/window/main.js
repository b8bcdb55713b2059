// The installer's window. vnkit keeps what was chosen and the latest job, so a reload loses nothing.
import { get, post, url } from '../api.js';
import { el, fill } from '../dom.js';
import { pickFolder } from '../start/picker.js';
import { gameParts } from './game.js';
import { question, report } from './outcome.js';
import { action, message, say, sentence, troubleMessage, useWords } from './words.js';

/**
 * @typedef {object} Offer
 * @property {string[]} patches the files beside the installer
 * @property {number} chosen
 * @property {string} name
 * @property {string} version
 * @property {string} notes
 * @property {boolean} picture
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {string} font_file
 * @property {string} font
 * @property {string[]} found
 * @property {string} dir
 * @property {string} refused
 * @property {import('./words.js').Trouble | null} trouble
 */
/** @typedef {(job: string, order?: import('./outcome.js').Order) => unknown} Run */
/** @typedef {import('./outcome.js').Job} Job */

const [patchPart, actions, folderPart, news, gamePart] = ['patch', 'actions', 'folder', 'news', 'game']
  .map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

const rightToLeft = /^(ar|fa|he|ps|ur|yi)\b/i;
const pollTime = 150;

/** @type {Offer} */
let offer;
let busy = false;

/**
 * Runs one step at a time, with the buttons that were showing out of use.
 * @param {() => Promise<unknown>} work
 */
async function step(work) {
  if (busy) return;
  setBusy(true);
  fill(news);
  fill(gamePart);

  try {
    await work();
  } catch (error) {
    fill(news, troubleMessage({ key: 'failed', details: [/** @type {Error} */ (error).message] }));
  }

  setBusy(false);
  focusNext();
}

/** @param {boolean} now */
function setBusy(now) {
  busy = now;
  for (const button of document.querySelectorAll('#patch button, #folder button')) {
    button.toggleAttribute('disabled', busy);
  }
}

/** Enter does the natural next thing, which is never to uninstall or to agree. */
function focusNext() {
  const next = news.querySelector('button') ?? actions.querySelector('.primary') ?? actions;
  actions.tabIndex = -1;
  actions.scrollTop = 0;
  /** @type {HTMLElement} */ (next).focus();
}

/** @param {Offer} next */
function showOffer(next) {
  offer = next;
  useWords(offer.words);
  document.title = offer.name;
  document.documentElement.lang = offer.language || 'en';
  document.documentElement.dir = rightToLeft.test(offer.language) ? 'rtl' : 'ltr';

  const patches = offer.patches.map(patchButton);
  fill(patchPart,
    patches.length > 1 && el('div', { class: 'buttons', role: 'group', 'aria-label': say('patches') }, patches),
    offer.picture && el('img', { src: url('picture', { patch: offer.chosen }), alt: '' }),
    el('h1', { dir: 'auto' }, offer.name),
    offer.version && el('p', { class: 'muted' }, say('version', { version: offer.version })),
    offer.notes && el('p', { class: 'notes', dir: 'auto' }, offer.notes));
  fill(folderPart, offer.trouble ? troubleMessage(offer.trouble) : folderParts());
  setBusy(busy);
}

/**
 * @param {string} file
 * @param {number} patch
 */
function patchButton(file, patch) {
  return el('button', { 'aria-pressed': String(patch === offer.chosen), onclick: () => choose(patch, '') }, file);
}

function folderParts() {
  const heading = el('h2', {}, say('game'));
  const refusal = offer.refused && message('error', sentence(say('wrong-folder', { folder: offer.refused })));
  if (offer.dir) {
    const folder = el('p', { class: 'mono', dir: 'ltr' }, offer.dir);
    return [heading, el('div', { class: 'line' }, folder, action(say('other-folder'), pick)), refusal];
  }

  return [
    heading,
    refusal || sentence(say(offer.found.length > 0 ? 'which-game' : 'no-game')),
    ...offer.found.map((dir) => action(dir, () => choose(offer.chosen, dir), 'mono')),
    action(say('choose-folder'), pick, offer.found.length > 0 ? undefined : 'primary main'),
  ];
}

async function pick() {
  const dir = await pickFolder(say('choose-folder'), offer.refused || offer.dir, {
    path: say('picker-path'), list: say('picker-list'), up: say('picker-up'), go: say('picker-go'),
    use: say('picker-use'), cancel: say('cancel'),
  });
  if (dir) await choose(offer.chosen, dir);
}

/**
 * @param {number} patch
 * @param {string} dir
 */
function choose(patch, dir) {
  return step(async () => {
    showOffer(await post('offer', { patch, dir }));
    await showGame();
  });
}

async function showGame() {
  if (!offer.dir) return;
  fill(gamePart, sentence(say('checking')), el('progress', { 'aria-label': say('checking') }));
  fill(gamePart, gameParts(offer, await get('game'), run));
}

/** @type {Run} */
function run(job, order = {}) {
  return step(async () => {
    await post(`jobs/${job}`, { ...order, patch: offer.chosen, dir: offer.dir });
    await follow();
  });
}

/** Shows the running job until it ends, and then what came of it. */
async function follow() {
  const bar = el('progress', { 'aria-label': say('working') });
  fill(gamePart, sentence(say('working')), bar, action(say('cancel'), () => get('job', {}, { method: 'DELETE' })));

  /** @type {Job} */
  let job = await get('job');
  while (job.running) {
    if (job.total > 0) bar.value = job.done / job.total;
    else bar.removeAttribute('value');
    await new Promise((resolve) => {
      setTimeout(resolve, pollTime);
    });
    job = await get('job');
  }

  const asked = job.result && question(job.result, run, () => step(showGame));
  fill(gamePart);
  fill(news, asked ?? (job.result && report(job, job.result)));
  if (!asked) await showGame();
}

// vnkit ends once no page holds this request open.
const presence = new EventSource(url('presence'));
presence.addEventListener('error', () => get('job').catch(() => {
  presence.close();
  fill(actions, message('warning', sentence(say('ended'))));
}));

step(async () => {
  showOffer(await get('offer'));
  const job = await get('job');
  await (job.running ? follow() : showGame());
});
