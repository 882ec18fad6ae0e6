// A table's page with nothing to enter simply loads again when the table changes.

import { heard, poll } from "./poll.js";

const { url } = document.getElementById("offline").dataset;

poll(async () => {
  const status = await fetch(url, { method: "HEAD", headers: { "HX-Request": "true" } }).then(
    (response) => response.status,
    () => 0,
  );
  heard(status);
  if (status === 200) location.reload();
});
