import { defineConfig } from "vitest/config";

export default defineConfig({
  build: {
    outDir: "../src/evenhand/server/web",
    emptyOutDir: true,
    // The content security policy allows no font as a data URL.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.txt" },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      // A browser remembers a part that failed to load, so a screen first opened with no connection would stay broken.
      output: { codeSplitting: false },
      // Libraries' "use client" means nothing outside server rendering.
      onLog: (level, log, report) => (log.code === "MODULE_LEVEL_DIRECTIVE" ? undefined : report(level, log)),
    },
  },
  server: { proxy: { "/v1": { target: process.env.EVENHAND_URL ?? "http://127.0.0.1:8000", ws: true } } },
  test: { include: ["src/**/*.test.ts"] },
});
