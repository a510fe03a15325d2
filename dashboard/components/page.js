// One entry in the browser's history for each action. Streamlit adds one for every change that
// Python makes to the URL, and Back would have to be pressed through them all.
if (!Object.hasOwn(history, "pushState")) {
  let acted = false;
  const push = history.pushState.bind(history);
  addEventListener("pointerdown", () => (acted = true), true);
  const isTyping = ({ target }) => target.matches("textarea");
  addEventListener("keydown", (event) => (acted ||= !isTyping(event)), true);
  addEventListener("click", (event) => (acted ||= !event.detail), true); // made without a pointer
  history.pushState = (...entry) => {
    if (acted) push(...entry);
    else history.replaceState(...entry);
    acted = false;
  };
}

// A button that changes the library is drawn afresh at once, often as its own opposite. The second
// click of a double click must not press that.
if (!window.ignoresSecondClicks) {
  window.ignoresSecondClicks = true;
  addEventListener("click", (event) => {
    const button = event.target.closest?.('[class*="st-key-library"] > .stButton button');
    if (button && event.detail > 1) event.stopPropagation();
  }, true);
}

// When a dialog closes, Streamlit leaves the keyboard at the top of the page. Put it back.
if (!window.returnsFocus) {
  window.returnsFocus = true;
  let opener, wasOpen;
  addEventListener("focusin", ({ target }) => {
    if (target.closest?.('[data-testid="stMain"]')) opener = target;
  });
  addEventListener("keydown", () => (wasOpen = !!document.querySelector('[role="dialog"]')), true);
  addEventListener("keyup", () => {
    const restore = () => document.activeElement === document.body && opener?.focus();
    if (wasOpen) for (const delay of [0, 100, 400]) setTimeout(restore, delay); // as it fades out
  }, true);
}
