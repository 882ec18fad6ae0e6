// Fails if any of the scripts and stylesheets that it is given needs more than the oldest browsers
// have. allowed.json lists what the pages are right without: for each name, the files and why.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { checkScript } from "./scripts.mjs";
import { checkStyles } from "./styles.mjs";

const allowed = JSON.parse(readFileSync(new URL("allowed.json", import.meta.url), "utf8"));
const unused = new Set(
  Object.entries(allowed).flatMap(([name, { files }]) => files.map((file) => `${name} in ${file}`)),
);

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

for (const path of process.argv.slice(2)) {
  const check = path.endsWith(".css") ? checkStyles : checkScript;
  const file = basename(path);
  for (const { line, name, why } of check(readFileSync(path, "utf8"))) {
    if (allowed[name]?.files.includes(file)) unused.delete(`${name} in ${file}`);
    else fail(`${path}:${line}: ${name} ${why}`);
  }
}
for (const entry of unused) fail(`allowed.json no longer needs to allow ${entry}`);
