import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import ts from 'typescript-eslint';

const markup = 'Text must not become markup.';

export default ts.config(
  { ignores: ['test-results', 'eslint.config.js'] },
  js.configs.recommended,
  ts.configs.recommendedTypeChecked,
  { files: ['src/**'], ...hooks.configs['recommended-latest'] },
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // tsc knows the globals.
      'no-undef': 'off',
      eqeqeq: ['error', 'smart'],
      'no-restricted-syntax': [
        'error',
        { selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]', message: markup },
        { selector: 'MemberExpression[property.name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]', message: markup },
      ],
    },
  },
);
