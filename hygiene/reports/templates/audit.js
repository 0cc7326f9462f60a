const words = document.getElementById("words");
const check = document.getElementById("check");
const rows = [...document.querySelectorAll("#all tbody tr")].map((row) => [row, row.textContent.toLowerCase()]);

function filter() {
  const wanted = words.value.toLowerCase().split(/\s+/);
  let shown = 0;
  for (const [row, text] of rows) {
    row.hidden = !wanted.every((word) => text.includes(word)) || (check.value !== "" && row.dataset.check !== check.value);
    shown += row.hidden ? 0 : 1;
  }
  document.getElementById("shown").textContent = `${shown} of ${rows.length}`;
}

words.addEventListener("input", filter);
check.addEventListener("change", filter);
filter();
