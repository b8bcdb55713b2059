// Says how the game stands, and offers what can be done to it.
import { el } from '../dom.js';
import { action, message, pathList, say, sentence, troubleMessage } from './words.js';

/** @typedef {import('./main.js').Offer} Offer */
/** @typedef {import('./main.js').Run} Run */
/** @typedef {{entry: string, patch?: string, archive?: string}} Hidden */
/**
 * @typedef {{name: string, version: string, state: string, files: {path: string}[], repairable?: boolean,
 *   hidden?: Hidden[]}} Installed
 */
/** @typedef {{id: string, path: string, where: string}} Kept */
/** @typedef {{patches: Installed[], kept_originals?: Kept[], trouble: import('./words.js').Trouble | null}} Game */

/**
 * @param {Offer} offer
 * @param {Game} game
 * @param {Run} run
 */
export function gameParts(offer, game, run) {
  const own = game.patches.find(({ name }) => name.toLowerCase() === offer.name.toLowerCase());
  const others = game.patches.filter((patch) => patch !== own);
  const kept = game.kept_originals ?? [];

  return [
    game.trouble && troubleMessage(game.trouble),
    !own && action(say('install'), () => run('install'), 'primary main'),
    ...(own ? ownPatch(offer, own, run) : [sentence(say('before'))]),
    others.length > 0 && el('h2', {}, say('others')),
    ...others.map((patch) => otherPatch(patch, run)),
    kept.length > 0 && el('h2', {}, say('kept')),
    kept.length > 0 && sentence(say('kept-why')),
    ...kept.map((original) => keptOriginal(original, game.patches, run)),
  ];
}

/**
 * @param {Offer} offer
 * @param {Installed} own
 * @param {Run} run
 */
function ownPatch(offer, own, run) {
  const isCurrent = own.version === offer.version;
  const isWhole = own.state === 'patched';
  const update = say('update', { installed: own.version, version: offer.version });
  const fontStep = say('font-step', { file: offer.font_file, font: offer.font });

  return [
    isCurrent && offer.font && message('warning', sentence(fontStep)),
    stateLine(own),
    !isCurrent && action(update, () => run('install'), 'primary main'),
    el('div', { class: 'buttons' },
      isCurrent && action(say('repair'), () => run('install'), isWhole ? undefined : 'primary'),
      action(say('uninstall'), () => run('uninstall', { name: own.name }))),
    ...hiddenParts(own, run),
  ];
}

/** @param {Installed} patch */
function stateLine({ state }) {
  return el('p', { class: state === 'patched' ? 'state whole' : 'state' }, say(state));
}

/**
 * @param {Installed} patch
 * @param {Run} run
 */
function otherPatch(patch, run) {
  return el('div', { class: 'item' },
    el('div', { class: 'line' },
      el('div', {}, el('strong', { dir: 'auto' }, `${patch.name} ${patch.version}`), stateLine(patch)),
      patch.repairable && action(say('repair'), () => run('repair')),
      action(say('uninstall'), () => run('uninstall', { name: patch.name }))),
    hiddenParts(patch, run));
}

/**
 * Makes a message for each patch or mod that hides a part of this one.
 * @param {Installed} patch
 * @param {Run} run
 */
function hiddenParts({ name, hidden = [] }, run) {
  const others = new Set(hidden.map(hiderOf));
  return [...others].map((other) => {
    const parts = hidden.filter((part) => hiderOf(part) === other);
    return message('warning',
      sentence(say('hidden', { other, name })),
      pathList(parts.map(({ entry }) => entry)),
      parts[0].patch ? action(say('prefer', { name }), () => run('prefer', { name }))
        : sentence(say('hidden-by-mod', { other, name })));
  });
}

/** @param {Hidden} part */
function hiderOf(part) {
  return part.patch ?? part.archive ?? '';
}

/**
 * @param {Kept} original
 * @param {Installed[]} patches
 * @param {Run} run
 */
function keptOriginal({ id, path, where }, patches, run) {
  const inTheWay = patches.find(({ files }) => files.some((file) => file.path === path));
  return el('div', { class: 'item line' },
    el('div', { dir: 'ltr' }, el('strong', {}, path), el('p', { class: 'mono muted' }, where)),
    inTheWay ? sentence(say('kept-patched', { name: inTheWay.name }))
      : action(say('restore'), () => run('restore', { name: id })));
}
