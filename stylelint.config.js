// Only whether the oldest browsers in package.json's browserslist have what the styles use.
export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        ignorePartialSupport: true,
        ignore: [],
      },
    ],
  },
};
