// What MDN's browser compatibility data says of the oldest browsers that we support.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const STYLED = { chrome: 86, webview_android: 86, safari_ios: 14 };
/** Scripts must run in every browser that static/js/web/scripted.js lets in. */
export const SCRIPTED = { ...STYLED, safari: 14, firefox: 78 };

const version = (text) => Number.parseFloat(String(text).replace("≤", ""));

function has(statements, oldest, prefix) {
  return [statements ?? []]
    .flat()
    .some(
      (statement) =>
        !statement.flags &&
        !statement.alternative_name &&
        !statement.partial_implementation &&
        statement.prefix === prefix &&
        version(statement.version_added) <= oldest &&
        !(version(statement.version_removed) <= oldest),
    );
}

/** The browsers that lack a feature. With a `prefix`, having it under that prefix will do. */
export function lacking(feature, browsers, prefix) {
  const { support } = feature.__compat;
  return Object.entries(browsers)
    .filter(([name, oldest]) => ![undefined, prefix].some((x) => has(support[name], oldest, x)))
    .map(([name, oldest]) => `${name} ${oldest}`);
}

/** Gathers what one file needs and some browser lacks. */
export class Findings {
  list = [];

  constructor(browsers) {
    this.browsers = browsers;
  }

  add(line, name, why) {
    this.list.push({ line, name, why });
  }

  need(line, name, feature, prefix) {
    const without = feature?.__compat ? lacking(feature, this.browsers, prefix) : [];
    if (without.length) this.add(line, name, `is not in ${without.join(", ")}`);
  }
}
