// `await window.lap()` gives the milliseconds from the last press of the mouse to the last change
// that it made to the page, once nothing is running, loading or in progress.
let pressed = 0, changed = 0;
addEventListener("pointerdown", () => (pressed = changed = performance.now()), true);
// A table is drawn on a canvas. The copy inside that, for screen readers, follows 200 ms later.
const isSeen = ({ target }) => !(target.closest ? target : target.parentElement)?.closest("canvas");
new MutationObserver((changes) => changes.some(isSeen) && (changed = performance.now())).observe(document, {
  childList: true, subtree: true, characterData: true, attributeFilter: ["data-test-script-state", "src"],
});
const busy = '.stApp:not([data-test-script-state="notRunning"]), [data-testid=stSkeleton], [data-testid=stProgress]';
window.lap = async () => {
  do await new Promise((resume) => setTimeout(resume, 50));
  while (document.querySelector(busy) || performance.now() - changed < 250);
  return changed - pressed;
};
