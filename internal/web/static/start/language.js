// The field that takes a language's tag.
import { el } from '../dom.js';

const commonTags =
  'ar cs de el en es fr hu id it ja ko nl pl pt-BR pt-PT ro ru sv th tr uk vi zh-Hans zh-Hant'.split(' ');

/** @param {string} name */
export function languageInput(name) {
  return el('input',
    { name, required: true, spellcheck: 'false', list: 'language-tags', placeholder: 'fr, pt-BR, zh-Hans…' });
}

/** Makes the list that such fields suggest from. It is needed once. */
export function languageSuggestions() {
  const names = new Intl.DisplayNames('en', { type: 'language' });
  return el('datalist', { id: 'language-tags' },
    commonTags.map((tag) => el('option', { value: tag }, names.of(tag))));
}
