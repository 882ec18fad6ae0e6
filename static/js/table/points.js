// 直接记分: shows the balance that the last player takes. The server works it out again, exactly.

import { all } from "../web/form.js";

const form = document.getElementById("points");
const UNITS = 10000;

function figureOf(row) {
  const text = row.querySelector("input:not([type])").value.normalize("NFKC").replace("−", "-");
  const sign = /^\s*[+-]/.test(text) || row.querySelector("[value=gets]").checked ? 1 : -1;
  return sign * Math.round((parseFloat(text) || 0) * UNITS);
}

function showBalance() {
  const rows = all(".agreed");
  const takesRest = (row) => row.querySelector("[name=rest]").checked;
  const balance = -rows.filter((row) => !takesRest(row)).reduce((sum, row) => sum + figureOf(row), 0) / UNITS;
  for (const row of rows) {
    const output = row.querySelector("output");
    for (const part of all(".switch, input:not([type])", row)) part.hidden = takesRest(row);
    output.hidden = !takesRest(row);
    output.className = balance > 0 ? "gain" : balance ? "loss" : "even";
    output.value = (balance > 0 ? "+" : balance ? "−" : "") + Math.abs(balance);
  }
}

form.addEventListener("input", showBalance);
showBalance();
