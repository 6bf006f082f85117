// Brings a passage's counterpart level with it. Without this, each number is a plain link.

addEventListener("click", (event) => {
  const line = /** @type {HTMLElement} */ (event.target).closest("[data-passage]");
  const sides = line?.closest(".sides");
  if (!line || !sides) return;
  event.preventDefault();
  const wanted = `[data-passage="${line.getAttribute("data-passage")}"]`;
  for (const it of sides.querySelectorAll("[data-passage]")) it.classList.toggle("chosen-passage", it.matches(wanted));

  const [left, right] = sides.querySelectorAll(".listing");
  const [here, there] = left.contains(line) ? [left, right] : [right, left];
  const [ours, theirs] = [here, there].map((side) => {
    return (side.querySelector(wanted) ?? side).getBoundingClientRect().top - side.getBoundingClientRect().top;
  });
  there.scrollTop += theirs - ours;
});
