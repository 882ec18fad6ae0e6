// Only whether the oldest browsers in package.json's browserslist have what the scripts use.
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

// Without types, any property with the name of a newer method is taken to be that. These are ours,
// or ones that arrays have always had.
const ARRAYS_OWN = ["every", "filter", "find", "flatmap", "foreach", "map", "reduce", "some"];
const MISTAKEN = [
  ...ARRAYS_OWN.map((name) => `iterator-prototype-${name}`),
  "array-prototype-at",
  "string-prototype-at",
  "resizable-and-growable-arraybuffers",
];

export default [
  { ignores: ["static/built/"] },
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2021"],
  {
    settings: {
      "es-x": { aggressive: true },
      lintAllEsApis: true,
      // It is used only where it is there.
      polyfills: ["navigator.wakeLock"],
    },
    rules: {
      ...Object.fromEntries(MISTAKEN.map((name) => [`es-x/no-${name}`, "off"])),
      "no-restricted-syntax": ["error", "CallExpression[callee.property.name=at]"],
    },
  },
];
