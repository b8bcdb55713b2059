// Writes numbers for people to read.

const sizeUnits = ['B', 'KB', 'MB', 'GB'];

/**
 * Returns, for example, "1,200".
 * @param {number} n
 */
export function grouped(n) {
  return n.toLocaleString('en');
}

/**
 * Returns, for example, "1 line" or "1,200 lines".
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  const plural = n === 1 ? '' : 's';
  return `${grouped(n)} ${noun}${plural}`;
}

/**
 * Returns, for example, "512 B" or "1.2 MB".
 * @param {number} bytes
 */
export function size(bytes) {
  const thousands = Math.floor(Math.log10(Math.max(bytes, 1)) / 3);
  const unit = Math.min(thousands, sizeUnits.length - 1);
  const decimals = unit === 0 ? 0 : 1;
  return `${(bytes / 1000 ** unit).toFixed(decimals)} ${sizeUnits[unit]}`;
}

/**
 * Keeps a number within bounds. If they cross, the lowest wins.
 * @param {number} n
 * @param {number} lowest
 * @param {number} highest
 */
export function clamp(n, lowest, highest) {
  return Math.max(Math.min(n, highest), lowest);
}
