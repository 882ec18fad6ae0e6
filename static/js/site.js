// Every page's scripts are in this one bundle, which a phone fetches once. Only those that the page
// names with {% script %} are run, in order, and then the default export of each that has one.
async function start() {
  await import("./web/leaving.js");
  await import("./web/swapping.js");
  for (const { dataset } of document.querySelectorAll("[data-script]")) {
    const [feature, ...path] = dataset.script.split("/");
    const script = await import(`./${feature}/${path.join("/")}.js`);
    await script.default?.();
  }
  document.dispatchEvent(new Event("started"));
}

if (document.documentElement.matches(".js")) start();
