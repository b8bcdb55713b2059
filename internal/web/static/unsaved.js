// Lets a step that reads the files make sure that they hold all that was typed.

const lockName = 'unsaved';
let flush = async () => {};
/** @type {(() => void) | undefined} Gives up the lock, and is set only while this tab holds it. */
let release;

/** @param {() => Promise<void>} save */
export function savesWith(save) {
  flush = save;
}

/**
 * Says whether this tab has text that it cannot save. A lock tells the other tabs, and goes with this one.
 * @param {boolean} stuck
 */
export function markStuck(stuck) {
  if (stuck && !release) {
    const held = new Promise((resolve) => {
      release = () => resolve(undefined);
    });
    navigator.locks.request(lockName, { mode: 'shared' }, () => held);
  } else if (!stuck) {
    release?.();
    release = undefined;
  }
}

/** Saves what waits in this tab, and returns whether all of it is now in the files. */
export async function savedHere() {
  await flush();
  return !release;
}

/** Throws unless every tab's text is in the files. */
export async function requireSaved() {
  if (!(await savedHere())) {
    throw new Error('Nothing was done, because a line is not saved. Settle it in Translate, then try again.');
  }

  const { held = [] } = await navigator.locks.query();
  if (held.some(({ name }) => name === lockName)) {
    throw new Error('Nothing was done, because a line is not saved in another tab. Settle it there, then try again.');
  }
}
