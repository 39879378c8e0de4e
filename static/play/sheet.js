// The whole row opens its hand, and the sheet starts at the latest one.
addEventListener("click", ({ target }) => {
  if (!target.closest("a")) target.closest("#scroller tbody tr")?.querySelector("a")?.click();
});
const scroller = document.getElementById("scroller");
scroller?.scrollTo(0, scroller.scrollHeight);
