// The small drawings beside entries, each an outline on a grid of 16 by 16.

const namespace = 'http://www.w3.org/2000/svg';
const sheet = 'M4 1.5h5.5L13 5v9.5H4z';
const outlines = {
  folder: 'M1.5 3h4.5l1.5 2h7v8h-13z',
  archive: 'M1.5 2.5h13v3h-13zM2.5 5.5v8h11v-8M6.5 8.5h3',
  image: 'M2 2.5h12v11H2zM2 11.5l4-4 3.5 3.5 2-2 2.5 2.5M10.5 5.5h.5',
  sound: 'M2 6h2.5L8 3v10l-3.5-3H2zM10.5 6a3 3 0 0 1 0 4M12.5 4a6 6 0 0 1 0 8',
  script: 'M5 4.5L1.5 8 5 11.5M11 4.5L14.5 8 11 11.5M9 3L7 13',
  table: 'M2 2.5h12v11H2zM2 6h12M2 9.75h12M6.5 2.5v11',
  text: `${sheet}M6.5 8h4M6.5 11h4`,
  binary: sheet,
  twisty: 'M6 4l4 4-4 4',
};

/** @param {keyof typeof outlines} name */
export function icon(name) {
  const outline = document.createElementNS(namespace, 'path');
  outline.setAttribute('d', outlines[name]);

  const svg = document.createElementNS(namespace, 'svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('class', `glyph is-${name}`);
  svg.ariaHidden = 'true';
  svg.append(outline);
  return svg;
}
