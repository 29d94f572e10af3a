import js from "@eslint/js";
import globals from "globals";

// The scripts share one scope, since a page opened from disk cannot import modules.
export default [
  { ignores: ["book/static/book.js"] },
  js.configs.recommended,
  { languageOptions: { sourceType: "script", globals: globals.browser } },
];
