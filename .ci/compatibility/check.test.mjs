// The check must be able to fail.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { data, SCRIPTED } from "./data.mjs";
import { checkScript } from "./scripts.mjs";
import { checkStyles } from "./styles.mjs";

const CHECK = fileURLToPath(new URL("check.mjs", import.meta.url));
const SCRIPTS = [
  ["lines.at(-1)", ".at"],
  ["lines?.at(-1)", ".at"],
  ["lines.findLast(Boolean)", ".findLast"],
  ["Date.now() - item.at + key.dataset.when"],
  ["event.submitter", ".submitter"],
  ["const send = ({ submitter }) => submitter", ".submitter"],
  ["form.requestSubmit()", ".requestSubmit"],
  ["pen.roundRect(0, 0, 9, 9, 2)", ".roundRect"],
  ["structuredClone(hand)", "structuredClone"],
  ["Object.hasOwn(hand, 'w')", "Object.hasOwn"],
  ["AbortSignal.timeout(9)", "AbortSignal.timeout"],
  ["crypto.randomUUID()", "crypto.randomUUID"],
  ["new BroadcastChannel('table')", "BroadcastChannel"],
  ["on('scrollend', 'main', show)", "scrollend"],
  ["all('label:has(:checked)')", ":has"],
  ["/(?<=a)b/.test(text)", "lookbehind"],
  ["await fetch('/')", "syntax"],
  ["class Hand { static size = 14 }", "syntax"],
  ["parent.replaceChildren(...(list?.flat() ?? []))"],
];
const STYLES = [
  ["a { inset: 0 }", "inset"],
  ["a { aspect-ratio: 5 / 7 }", "aspect-ratio"],
  ["a { padding-inline: 8px }", "padding-inline"],
  ["a { scroll-padding-top: 8px }", "scroll-padding-top"],
  ["a { overflow: clip }", "overflow: clip"],
  ["a { height: 100dvh }", "dvh"],
  ["a { color: color-mix(in srgb, red, blue) }", "color-mix()"],
  ["a { user-select: none }", "user-select"],
  ["a :is(b, i) { top: 0 }", ":is"],
  ["a:has(b) { top: 0 }", ":has"],
  ["a:not(.b, .c) { top: 0 }", "complex :not"],
  ["a:not(.b .c) { top: 0 }", "complex :not"],
  ["a:hover, a:focus-visible { top: 0 }", ":focus-visible", "selector list"],
  ["a { b { top: 0 } }", "nesting"],
  ["@layer base { a { top: 0 } }", "@layer"],
  ["@media (width > 9px) { a { top: 0 } }", "@media range"],
  ["a { display: flex; gap: 4px }", "flex gap"],
  ["a, b { display: inline-flex } @media print { b { row-gap: 4px } }", "flex gap"],
  ["a:not(.b) { display: grid; gap: 4px; height: 100vh; height: 100dvh }"],
  ["a { -webkit-user-select: none; user-select: none }"],
];

for (const [check, cases] of [
  [checkScript, SCRIPTS],
  [checkStyles, STYLES],
]) {
  for (const [text, ...expected] of cases) {
    test(text, () => {
      const names = check(text).map(({ name }) => name);
      assert.deepEqual(names, expected);
    });
  }
}

test("the command fails, and names the line", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "suanhu-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "new.css"), "a {\n  inset: 0;\n}");
  const command = [CHECK, join(folder, "new.css")];

  const { status, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });

  assert.equal(status, 1);
  assert.match(stderr, /new\.css:2: inset is not in chrome 86/);
});

test("the command fails for an allowance that nothing needs", () => {
  const { status, stderr } = spawnSync(process.execPath, [CHECK], { encoding: "utf8" });

  assert.equal(status, 1);
  assert.match(stderr, /no longer needs to allow accent-color in controls\.css/);
});

test("scripted.js lets in no browser older than those that scripts are checked for", () => {
  const gate = readFileSync(new URL("../../static/js/web/scripted.js", import.meta.url), "utf8");
  const [, owner, member] = gate.match(/^if \((\w+)\.prototype\.(\w+)\)/m);
  const { support } = data.api[owner][member].__compat;

  for (const [browser, oldest] of Object.entries(SCRIPTED)) {
    assert.equal(Number(support[browser].version_added), oldest, browser);
  }
});
