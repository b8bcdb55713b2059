import js from '@eslint/js';
import globals from 'globals';

const markupSinks = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

const safety = {
  eqeqeq: 'error',
  'no-var': 'error',
  'prefer-const': 'error',
  'no-restricted-properties': [
    'error',
    ...markupSinks.map((property) => ({ property, message: "A game's text must stay text: use el()." })),
  ],
};

const readability = {
  'max-len': ['error', { code: 120 }],
  'max-lines': ['error', { max: 300 }],
  'max-lines-per-function': ['error', { max: 50 }],
  'max-depth': ['error', { max: 3 }],
  'max-nested-callbacks': ['error', { max: 3 }],
  'max-params': ['error', { max: 4 }],
  'max-statements-per-line': 'error',
  complexity: ['error', { max: 20 }],
  curly: ['error', 'multi-line', 'consistent'],
  'no-cond-assign': ['error', 'always'],
  'no-multi-assign': 'error',
  'no-nested-ternary': 'error',
  'no-param-reassign': 'error',
  'no-return-assign': ['error', 'always'],
  'no-sequences': 'error',
  'no-shadow': 'error',
  'no-unused-expressions': 'error',
};

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { ...safety, ...readability },
  },
];
