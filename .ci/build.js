// Bundles the scripts and the shared styles into static/built/, which is committed so that running
// the app needs no Node.js. With --check it only says whether what is there is up to date.
import { readFileSync } from "node:fs";
import process from "node:process";
import targets from "browserslist-to-esbuild";
import { build } from "esbuild";

const isACheck = process.argv.includes("--check");
const { outputFiles = [] } = await build({
  entryPoints: ["static/js/early.js", "static/js/site.js", "static/css/site.css"],
  entryNames: "[name]",
  outdir: "static/built",
  bundle: true,
  minify: true,
  charset: "utf8",
  target: targets(),
  // esbuild refuses to target Safari 14.0 over a fault in a form of destructuring that we do not use.
  supported: { destructuring: true },
  write: !isACheck,
});

for (const { path, text } of outputFiles) {
  if (readFileSync(path, "utf8") === text) continue;
  console.error(`${path} is out of date. Run: npm run build`);
  process.exitCode = 1;
}
