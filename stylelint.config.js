// Only whether the oldest browsers in package.json's browserslist have what the styles use.

// Each with what an old browser does without it.
const HARMLESS = {
  "css-color-adjust": "A print loses its backgrounds.",
  "css-containment": "It draws a little more.",
  "css-file-selector-button": "The prefixed form has the same rule.",
  "css-focus-visible": "Someone with a keyboard gets the browser's own ring.",
  "css-overflow-anchor": "It turns off something that such a browser never does.",
  "css-paged-media": "A print has the browser's own margins.",
  "css-resize": "It turns off something that such a browser never does.",
  "css-scroll-behavior": "The page jumps instead of gliding.",
  "css-text-align-last": "A column's role is aligned left.",
  "css-touch-action": "Only a Mac lacks it, which has no touch screen.",
  "viewport-unit-variants": "The same rule has a height in vh first.",
};

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      { ignorePartialSupport: true, ignore: Object.keys(HARMLESS) },
    ],
  },
};
