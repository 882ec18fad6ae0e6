// Only whether the oldest browsers in package.json's browserslist have what the scripts use.
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

export default [
  { ignores: ["static/built/"] },
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2021"],
  {
    // Without types, any method with the name of a newer one is taken to be that.
    settings: { "es-x": { aggressive: true }, lintAllEsApis: true },
    rules: Object.fromEntries(
      // Arrays have had these for ever, and iterators only lately.
      ["every", "filter", "find", "flatmap", "foreach", "map", "reduce", "some"].map((name) => [
        `es-x/no-iterator-prototype-${name}`,
        "off",
      ]),
    ),
  },
];
