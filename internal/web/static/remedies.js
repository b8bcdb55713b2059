// The controls that mend a fault, by the id of its remedy. One with no line here is only put in words.
import { el } from './dom.js';

/**
 * What the place that shows a fault can do about it.
 * @typedef {object} Actions
 * @property {(remedy: string) => unknown} [accept] runs the job again, with the user's consent
 * @property {() => unknown} [askForGame]
 * @property {() => unknown} [reread]
 * @property {() => unknown} [splitLine]
 * @property {() => unknown} [sync]
 */
/**
 * A control acts where it stands if it can, and otherwise leads to its place.
 * @typedef {{label: string, action?: keyof Actions, place?: string}} Control
 */
/** @typedef {{remedy?: string, about?: string, rule?: string}} Fault */

/** @type {Control} */
const askForGame = { label: 'Say where the game is', action: 'askForGame', place: '#settings?mend=game' };
const chooseFont = { label: 'Choose a font', place: '#settings?mend=font' };
const giveStandIn = { label: 'Give a stand-in', place: '#settings?mend=stand-ins' };

/** @type {Record<string, Control[]>} */
const byRemedy = {
  'accept-loss': [{ label: 'Sync all the same', action: 'accept' }],
  'add-language': [{ label: 'Add a language', place: '?#start' }],
  'finish-patch': [{ label: 'Go to Ship', place: '#ship' }],
  'game-dir': [askForGame],
  'keep-going': [{ label: 'Go on without those files', action: 'accept' }],
  'own-game': [askForGame],
  'replace-release': [{ label: 'Replace it', action: 'accept' }],
  reread: [{ label: 'Load it again', action: 'reread' }],
  'set-box': [{ label: 'Give the box its size', place: '#settings?mend=box' }],
  'set-characters': [giveStandIn],
  'set-font': [chooseFont, giveStandIn],
  'set-font-file': [chooseFont],
  'set-grow': [{ label: 'Let lines grow', place: '#settings?mend=grow' }],
  'set-look-alikes': [{ label: 'Decide on look-alikes', place: '#settings?mend=look-alikes' }],
  'set-split': [
    { label: 'Split this line', action: 'splitLine' },
    { label: 'Split all long lines', place: '#settings?mend=split' },
  ],
  'set-wrap': [{ label: 'Turn wrapping on', place: '#settings?mend=wrap' }],
  sync: [{ label: 'Sync with the game', action: 'sync', place: '#ship' }],
};

/** @type {Record<string, Control[]>} These serve a finding whose message says all, and so has no remedy. */
const byRule = {
  box: [{ label: 'See the boxes', place: '#settings?mend=box' }],
  font: [chooseFont],
  glossary: [{ label: 'Edit the glossary', place: '#settings?mend=glossary' }],
};

/**
 * Returns a row of the controls that can act here, if there are any.
 * @param {(Fault | string | undefined)[]} faults or only their remedies
 * @param {Actions} [actions]
 */
export function remedyControls(faults, actions = {}) {
  /** @type {Map<Control, Fault[]>} */
  const served = new Map();
  for (const each of faults) {
    const fault = typeof each === 'object' ? each : { remedy: each };
    for (const control of byRemedy[fault.remedy ?? ''] ?? byRule[fault.rule ?? ''] ?? []) {
      if (!served.has(control)) served.set(control, []);
      served.get(control)?.push(fault);
    }
  }

  const controls = [...served].map(([control, itsFaults]) => draw(control, itsFaults, actions)).filter(Boolean);
  return controls.length > 0 && el('div', { class: 'row remedies' }, controls);
}

/**
 * @param {Control} control
 * @param {Fault[]} faults
 * @param {Actions} actions
 */
function draw({ label, action, place }, faults, actions) {
  const [{ remedy = '', about }] = faults;
  const act = action && actions[action];
  if (act) return el('button', { type: 'button', class: 'primary', onclick: () => act(remedy) }, label);

  // A control that serves faults about several things is about none in particular.
  const shared = faults.every((fault) => fault.about === about);
  const subject = about && shared ? `&${new URLSearchParams({ about })}` : '';
  return place && el('a', { class: 'button', href: place + subject }, label);
}

/**
 * Returns the remedies that came with a failed request.
 * @param {unknown} error
 * @returns {string[]}
 */
export function remediesOf(error) {
  return error instanceof Error && 'remedies' in error && Array.isArray(error.remedies) ? error.remedies : [];
}
