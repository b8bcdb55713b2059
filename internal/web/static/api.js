// Talks to vnkit. Addresses are relative, so each carries the launch's token.

/** @typedef {Record<string, string | number | boolean>} Params */

/**
 * @typedef {object} Project
 * @property {string} dir
 * @property {string} name
 * @property {string} game
 * @property {string} line_break as the game's engine spells one
 * @property {string[]} languages
 * @property {string} source_language
 * @property {string} game_dir where the game was last seen, even if it has gone
 * @property {Record<string, {name: string, version: string}>} labels of each language's last patch
 * @property {string} [problem] says why the project cannot be read
 */
/**
 * @typedef {object} State
 * @property {string} path
 * @property {boolean} is_folder
 * @property {string} suggested_project
 * @property {{id: string, name: string}[]} source_languages
 * @property {Project | null} project
 */
/**
 * @typedef {object} Finding
 * @property {string} file
 * @property {number} line
 * @property {string} id
 * @property {'error' | 'warning'} severity
 * @property {string} rule
 * @property {string} message
 * @property {string} [remedy]
 * @property {string} [about] is what the remedy would act on
 */
/**
 * @typedef {object} Progress
 * @property {number} lines
 * @property {number} translated reviewed or not
 * @property {number} reviewed
 * @property {number} fuzzy
 * @property {number} words
 * @property {number} translated_words
 * @property {number} errors
 * @property {number} warnings
 */
/** @typedef {Progress & {path: string, archive: string, problem?: string}} Script */

/** The language being worked on. It changes only with a reload of the page. */
export let chosenLanguage = new URLSearchParams(location.search).get('lang') ?? '';

/** The folder of the page's project. Requests name it, so that none reaches a project that is opened later. */
let projectDir = '';

/**
 * Names the project and its first language, so that text still goes to it if vnkit.toml gains another in front.
 * @param {Project} project
 */
export function pinProject(project) {
  projectDir = project.dir;
  chosenLanguage ||= project.languages[0] ?? '';
}

/**
 * @param {string} route
 * @param {Params} [params]
 */
export function url(route, params = {}) {
  const query = new URLSearchParams({ lang: chosenLanguage });
  const tellsWhatIsOpen = route === 'state' || route === 'job';
  if (projectDir && !tellsWhatIsOpen) query.set('in', projectDir);
  for (const [name, value] of Object.entries(params)) query.set(name, String(value));
  return `api/${route}?${query}`;
}

/**
 * Returns a good response, or throws an Error whose message can be shown.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function request(address, options = {}) {
  const response = await fetch(address, options).catch((cause) => {
    if (options.signal?.aborted) throw cause;
    throw new Error('vnkit does not answer. Is it still running?', { cause });
  });
  if (response.ok) return response;

  if (response.headers.get('Content-Type') !== 'application/json') throw new Error(await response.text());
  const { errors, remedies } = await response.json();
  throw Object.assign(new Error(errors.join('\n')), { remedies });
}

/**
 * @param {string} route
 * @param {Params} [params]
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function get(route, params, options) {
  const response = await request(url(route, params), options);
  return response.json();
}

/**
 * @param {string} route
 * @param {unknown} value
 * @param {RequestInit} [options]
 */
export function post(route, value, options = {}) {
  return get(route, {}, { method: 'POST', body: JSON.stringify(value), ...options });
}
