// Lets files be dropped on entries.

/**
 * Takes files that are dropped on anything with a data-path within area.
 * @param {HTMLElement} area
 * @param {(path: string, files: File[]) => void} onDrop
 */
export function acceptDrops(area, onDrop) {
  /**
   * Clears the last highlight, and returns the element that would take the files.
   * @param {DragEvent} event
   */
  function aim(event) {
    area.querySelector('.dropping')?.classList.remove('dropping');
    if (!event.dataTransfer?.types.includes('Files')) return null;

    event.preventDefault(); // Otherwise the browser would leave the page for the file.
    return /** @type {Element} */ (event.target).closest('[data-path]');
  }

  area.addEventListener('dragover', (event) => aim(event)?.classList.add('dropping'));
  area.addEventListener('dragleave', aim);
  area.addEventListener('drop', (event) => {
    const path = aim(event)?.getAttribute('data-path');
    if (typeof path === 'string') onDrop(path, Array.from(event.dataTransfer?.files ?? []));
  });
}
