import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/bundles/", "book/static/*.js"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // The engine runs under Node too, so it may use nothing of a browser's, and nothing outside it.
  {
    files: ["**/js/engine/*.js"],
    rules: {
      "no-restricted-globals": ["error", ...Object.keys(globals.browser)],
      "no-restricted-imports": ["error", { patterns: ["../*"] }],
    },
  },
];
