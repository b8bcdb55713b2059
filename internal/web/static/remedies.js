// The controls that mend a fault, by the id of its remedy. One with no line here is only put in words.
import { button, row } from './widgets.js';

/**
 * What the place that shows a fault can do about it.
 * @typedef {object} Actions
 * @property {(remedy: string) => unknown} [accept] runs the job again, with the user's consent
 * @property {() => unknown} [askForGame]
 * @property {() => unknown} [sync]
 */

/** @type {Record<string, {label: string, action: keyof Actions}>} */
const controls = {
  'accept-loss': { label: 'Sync all the same', action: 'accept' },
  'game-dir': { label: 'Say where the game is', action: 'askForGame' },
  'keep-going': { label: 'Go on without those files', action: 'accept' },
  'own-game': { label: 'Say where the game is', action: 'askForGame' },
  'replace-release': { label: 'Replace it', action: 'accept' },
  sync: { label: 'Sync with the game', action: 'sync' },
};

/**
 * Returns a row of the controls that can act here, if there are any.
 * @param {(string | undefined)[]} remedies
 * @param {Actions} actions
 */
export function remedyControls(remedies, actions) {
  const buttons = [...new Set(remedies)].flatMap((remedy = '') => {
    const control = controls[remedy];
    const act = control && actions[control.action];
    return act ? [button(control.label, () => act(remedy), { type: 'button', class: 'primary' })] : [];
  });
  return buttons.length > 0 && row(buttons);
}
