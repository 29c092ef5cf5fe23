import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: "apps/web",
  // Relative, so that one build works below any path prefix.
  base: "./",
  plugins: [react()],
  // The content security policy allows no font as a data URL.
  build: {
    assetsInlineLimit: (file) => (file.endsWith(".woff2") ? false : undefined),
    outDir: "../../dist/web",
    emptyOutDir: true,
  },
});
