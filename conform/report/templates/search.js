const bar = document.getElementById("filters"), box = document.getElementById("search");
const rows = [...document.querySelectorAll(".row")].map((row) => [row, row.rows[0].textContent.toLowerCase()]);
function filter() {
  const words = box.value.toLowerCase().split(/\s+/), wanted = bar.querySelector(":checked").value;
  for (const [row, text] of rows) row.hidden = !words.every((word) => text.includes(word));
  const shown = rows.filter(([row]) => !row.hidden && row.classList.contains(wanted));
  bar.querySelector("output").value = `${shown.length} of ${rows.length} shown`;
}
box.hidden = false;
bar.addEventListener("input", filter);
addEventListener("pageshow", filter);
