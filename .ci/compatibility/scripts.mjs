// Finds what a script uses that the oldest browsers lack. It knows no types, so it goes by names.
import { parse } from "acorn";
import { full } from "acorn-walk";
import { data, Findings, lacking, SCRIPTED } from "./data.mjs";
import { checkSelector } from "./styles.mjs";

const { builtins, operators, regular_expressions: patterns, statements } = data.javascript;
const ECMASCRIPT = 2021;
const OPERATORS = {
  "??=": operators.nullish_coalescing_assignment,
  "||=": operators.logical_or_assignment,
  "&&=": operators.logical_and_assignment,
};
/** The interfaces whose members are looked up. All of them together would claim every word. */
const INTERFACES = new RegExp(
  `^(${[
    "Abort\\w+|Blob|Cache\\w*|CanvasRenderingContext2D|Clipboard|Crypto|CSSStyleSheet|Document",
    "DOMTokenList|Element|(Custom|Fetch|Focus|Input|Keyboard|Mouse|Pointer|Submit|Touch|UI)?Event",
    "EventTarget|File|FormData|Headers|History|HTML\\w*Element|Location|Navigator|Node|NodeList",
    "Request|Response|ServiceWorker\\w*|Storage|URL|URLSearchParams|Window|XMLHttpRequest",
  ].join("|")})$`,
);
const INSTANCES = { document: "Document", navigator: "Navigator", crypto: "Crypto" };

/** Each name of a member, with the features that go by it. */
function membersOf(owners) {
  const members = new Map();
  for (const [name, feature] of owners.flatMap(([, owner]) => Object.entries(owner))) {
    if (feature.__compat) members.set(name, [...(members.get(name) ?? []), feature]);
  }
  return members;
}

const languageOwners = Object.entries(builtins).filter(([name]) => name !== "Temporal");
const pageOwners = Object.entries(data.api).filter(([name]) => INTERFACES.test(name));
const MEMBERS = membersOf([...languageOwners, ...pageOwners]);
const PAGE_MEMBERS = membersOf(pageOwners);

const own = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : undefined);
const globalNamed = (name) =>
  own(builtins, name) ?? own(data.api, name) ?? own(data.api.Window, name);

/** The member of a global such as `Object` or `navigator`, where we know whose it is. */
function memberOf(object, name) {
  if (object === "window" || object === "globalThis") return globalNamed(name);
  const owner = globalNamed(own(INSTANCES, object) ?? object);
  return own(owner, `${name}_static`) ?? own(owner, name);
}

/** Any other member is missing only if it is missing from everything that has one so named. */
function checkMember(found, line, name, label = `.${name}`) {
  const features = MEMBERS.get(name) ?? [];
  if (features.every((feature) => lacking(feature, SCRIPTED).length)) {
    found.need(line, label, features[0]);
  }
}

/** The language's own members are nearly all methods: `list.at(0)` is one, and `item.at` is ours. */
function checkProperty(found, line, name) {
  if (PAGE_MEMBERS.has(name)) checkMember(found, line, name);
}

function checkAccess(found, line, node, { declared, called }) {
  const [object, name] = [node.object.name, node.property.name];
  if ((object ?? node.object.property?.name) === "dataset") return;
  const known = object && !declared.has(object) && memberOf(object, name);
  if (known) found.need(line, `${object}.${name}`, known);
  else if (called.has(node)) checkMember(found, line, name);
  else checkProperty(found, line, name);
}

function checkText(found, line, text) {
  if (!/:[a-z]/.test(text)) return;
  try {
    checkSelector(found, line, text);
  } catch {
    // It was no selector.
  }
}

function checkCall(found, line, { callee, arguments: [first] }) {
  const listens = ["on", "addEventListener"].includes(callee.name ?? callee.property?.name);
  if (listens && first?.value) checkMember(found, line, `${first.value}_event`, first.value);
}

function checkNode(found, node, script) {
  const line = node.loc.start.line;
  if (node.type === "Identifier" && !script.declared.has(node.name)) {
    found.need(line, node.name, globalNamed(node.name));
  } else if (node.type === "MemberExpression" && !node.computed) {
    checkAccess(found, line, node, script);
  } else if (node.type === "ObjectPattern") {
    for (const { key } of node.properties) checkProperty(found, line, key?.name);
  } else if (node.type === "CallExpression") {
    checkCall(found, line, node);
  } else if (node.type === "AssignmentExpression") {
    found.need(line, node.operator, OPERATORS[node.operator]);
  } else if (node.type === "ExportAllDeclaration" && node.exported) {
    found.need(line, "export * as", statements.export.namespace);
  } else if (node.regex && /\(\?<[=!]/.test(node.regex.pattern)) {
    found.need(line, "lookbehind", patterns.lookbehind_assertion);
  } else if (node.type === "TemplateLiteral") {
    checkText(found, line, node.quasis.map((part) => part.value.cooked).join("x"));
  } else if (node.type === "Literal" && typeof node.value === "string") {
    checkText(found, line, node.value);
  }
}

function declaredNames(tree) {
  const names = new Set();
  const note = (pattern) => {
    if (pattern?.type === "Identifier") names.add(pattern.name);
    const parts = pattern?.elements ?? pattern?.properties ?? [];
    for (const part of parts) note(part?.value ?? part);
    if (pattern?.left ?? pattern?.argument) note(pattern.left ?? pattern.argument);
  };
  full(tree, (node) => {
    for (const pattern of [node.id, node.local, node.param, ...(node.params ?? [])]) note(pattern);
  });
  return names;
}

function calledNodes(tree) {
  const nodes = new Set();
  full(tree, (node) => nodes.add(node.callee));
  return nodes;
}

export function checkScript(text) {
  const found = new Findings(SCRIPTED);
  let tree;
  try {
    tree = parse(text, { ecmaVersion: ECMASCRIPT, sourceType: "module", locations: true });
  } catch (error) {
    found.add(error.loc.line, "syntax", `is newer than ES${ECMASCRIPT}: ${error.message}`);
    return found.list;
  }
  const script = { declared: declaredNames(tree), called: calledNodes(tree) };
  full(tree, (node) => checkNode(found, node, script));
  return found.list;
}
