// The plugin as its README sets it up, with the TypeScript parser and no type information.
import parser from '@typescript-eslint/parser';
import playwright from 'eslint-plugin-playwright';

export default [
  {
    ...playwright.configs['flat/recommended'],
    files: ['**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}'],
  },
  { languageOptions: { parser } },
];
