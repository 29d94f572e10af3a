// Bundles the JavaScript and its styles: `make bundles`. With --check it writes nothing, and fails
// if a committed bundle is stale. They are committed so that installing and building need no Node.
import { existsSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { buildSync } from "esbuild";

const CLASSROOM = "snl_helpers/_classroom";
// A kernel's widget is one module. A page opened from disk cannot import any, so it gets a script.
const JOBS = [
  { entryPoints: [`${CLASSROOM}/js/kernel-*.js`], format: "esm", outdir: `${CLASSROOM}/bundles` },
  { entryPoints: [`${CLASSROOM}/js/site-*.js`], format: "iife", outdir: `${CLASSROOM}/bundles` },
  { entryPoints: ["page", "puzzles", "practice"].map((name) => `book/snl_site/js/${name}.js`), format: "iife", outdir: "book/static" },
];
const BANNER = "/* Made by `make bundles`. Do not edit. */";
const write = !process.argv.includes("--check");

for (const job of JOBS) {
  const banner = { js: BANNER, css: BANNER };
  const { outputFiles = [] } = buildSync({ ...job, banner, bundle: true, minify: true, write });
  for (const { path, text } of outputFiles) {
    if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
    console.error(`${relative(".", path)} is stale. Run \`make bundles\`.`);
    process.exitCode = 1;
  }
}
