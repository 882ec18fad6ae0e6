// A role that is chosen from its menu reads the sheet again at once.
document.addEventListener("change", ({ target }) => {
  if (target.matches(".role")) document.getElementById("check").click();
});
