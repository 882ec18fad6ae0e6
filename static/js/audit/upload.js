// A file that is too large is refused here, before minutes go into sending it.
const file = document.getElementById("file");

file.addEventListener("change", () => {
  const tooHeavy = file.files[0]?.size > Number(file.dataset.largest);
  document.getElementById("too-heavy").hidden = !tooHeavy;
  if (tooHeavy) file.value = "";
});
