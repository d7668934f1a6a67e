import js from "@eslint/js";
import accessibility from "eslint-plugin-jsx-a11y";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const message = "Users' text is never inserted as HTML.";

export default defineConfig(
  { ignores: ["src/api/schema.d.ts", "test-results"] },
  js.configs.recommended,
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [hooks.configs.flat.recommended, accessibility.flatConfigs.recommended],
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: ":matches(JSXIdentifier, Identifier)[name='dangerouslySetInnerHTML']", message },
        { selector: "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]", message },
      ],
    },
  },
);
