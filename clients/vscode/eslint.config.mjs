import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

// The scripts of the page that `autofold browse` shows, from the repository's root.
const site = "server/autofold/site/static/*.js";

export default defineConfig(
  {
    files: ["src/**/*.ts", site],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
  {
    files: [site],
    languageOptions: { sourceType: "script" },
    rules: { "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }] },
  },
);
