import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig({ ignores: ["built", "eslint.config.js"] }, js.configs.recommended, {
  extends: ts.configs.recommendedTypeChecked,
  languageOptions: { parserOptions: { projectService: true } },
});
