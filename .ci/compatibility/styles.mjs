// Finds what a stylesheet uses that the oldest browsers lack.
import postcss from "postcss";
import selectorParser from "postcss-selector-parser";
import valueParser from "postcss-value-parser";
import { data, Findings, STYLED } from "./data.mjs";

const { properties, selectors, types } = data.css;
const AT_RULES = data.css["at-rules"];
const GAP = /^(grid-)?(row-|column-)?gap$/;
const UNITS = [
  [/^d(vh|vw|vi|vb|vmin|vmax)$/, types.length.viewport_percentage_units_dynamic],
  [/^l(vh|vw|vi|vb|vmin|vmax)$/, types.length.viewport_percentage_units_large],
  [/^s(vh|vw|vi|vb|vmin|vmax)$/, types.length.viewport_percentage_units_small],
  [/^cq/, types.length.container_query_length_units],
];

/** Adds what a selector needs. Scripts have selectors too. */
export function checkSelector(found, line, selector) {
  selectorParser()
    .astSync(selector)
    .walkPseudos(({ value, nodes }) => {
      found.need(line, value, selectors[value.replace(/^:+/, "")]);
      if (value === ":not" && (nodes.length > 1 || nodes[0].nodes.length > 1)) {
        found.need(line, "complex :not", selectors.not.selector_list);
      }
      if (value.startsWith(":nth-") && / of /.test(String(nodes))) {
        found.need(line, `${value}(of)`, selectors["nth-child"].of_syntax);
      }
    });
}

/** A browser drops a whole list for one selector, so an allowed one must not have company. */
function checkRule(found, rule) {
  const line = rule.source.start.line;
  if (rule.parent.type === "rule") found.need(line, "nesting", selectors.nesting);
  const works = rule.selectors.map((selector) => {
    const before = found.list.length;
    checkSelector(found, line, selector);
    return found.list.length === before;
  });
  if (works.includes(true) && works.includes(false)) {
    found.add(line, "selector list", "is dropped whole for one of its selectors");
  }
}

function checkValue(found, line, { prop, value }) {
  valueParser(value).walk((node) => {
    if (node.type === "function") {
      const name = node.value;
      const groups = [types, types.color, types.image, types.gradient, types["basic-shape"]];
      found.need(line, `${name}()`, groups.find((group) => group?.[name])?.[name]);
    } else if (node.type === "word") {
      const unit = valueParser.unit(node.value)?.unit;
      if (unit) {
        const feature = UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? types.length[unit];
        found.need(line, unit, feature);
      } else {
        const feature = properties[prop]?.[node.value] ?? types.global_keywords[node.value];
        found.need(line, `${prop}: ${node.value}`, feature);
      }
    }
  });
}

function checkDeclaration(found, declaration) {
  const { prop, parent } = declaration;
  const line = declaration.source.start.line;
  const earlier = parent.nodes.slice(0, parent.index(declaration));
  const isAfter = (name) => earlier.some((other) => other.prop === name);
  if (isAfter(prop)) return; // the earlier declaration is its fallback
  const before = found.list.length;
  found.need(line, prop, properties[prop], isAfter(`-webkit-${prop}`) ? "-webkit-" : undefined);
  if (found.list.length === before && !isAfter(`-webkit-${prop}`)) {
    checkValue(found, line, declaration);
  }
}

/**
 * A gap on a selector that some rule makes flex. Where the two rules' selectors differ, only a
 * page can tell: tests/browser/test_old_phones.py looks for those.
 */
function checkGaps(found, root) {
  const flexible = new Set();
  root.walkDecls("display", ({ value, parent }) => {
    if (value.includes("flex")) for (const selector of parent.selectors) flexible.add(selector);
  });
  root.walkDecls(GAP, ({ value, parent, source }) => {
    const isGrid = parent.some((other) => other.prop === "display" && other.value.includes("grid"));
    if (value !== "0" && !isGrid && parent.selectors.some((selector) => flexible.has(selector))) {
      found.need(source.start.line, "flex gap", properties.gap.flex_context);
    }
  });
}

function checkAtRule(found, { name, params, source }) {
  const line = source.start.line;
  found.need(line, `@${name}`, AT_RULES[name]);
  if (name !== "media") return;
  if (/[<>]/.test(params)) found.need(line, "@media range", AT_RULES.media.range_syntax);
  for (const [, feature] of params.matchAll(/\((?:min-|max-)?([\w-]+)/g)) {
    found.need(line, `@media ${feature}`, AT_RULES.media[feature]);
  }
}

export function checkStyles(text) {
  const [found, root] = [new Findings(STYLED), postcss.parse(text)];
  root.walkRules((rule) => checkRule(found, rule));
  root.walkDecls((declaration) => checkDeclaration(found, declaration));
  root.walkAtRules((rule) => checkAtRule(found, rule));
  checkGaps(found, root);
  return found.list;
}
