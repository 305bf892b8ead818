// A button with data-copy="ID" copies the text of that element.
(() => {
  const NOTICE_MS = 2500;

  function select(source) {
    source.focus({ preventScroll: true });
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
  }

  // Over plain http there is no navigator.clipboard, and only text that is shown and selected can be copied.
  function copyBySelecting(source, button) {
    const drawer = source.closest("details:not([open])");
    if (drawer) drawer.open = true;
    select(source);
    if (!document.execCommand("copy")) {
      source.scrollIntoView({ block: "center" });
      return false;
    }
    if (drawer) drawer.open = false;
    button.focus();
    return true;
  }

  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-copy]");
    if (!button) return;
    const source = document.getElementById(button.dataset.copy);
    const written = await navigator.clipboard?.writeText(source.value ?? source.textContent).then(() => true, () => false);
    const label = button.querySelector("[aria-live]");
    label.dataset.resting ??= label.textContent;
    label.textContent = written || copyBySelecting(source, button) ? "Copied" : "Press Ctrl+C";
    clearTimeout(label.timer);
    label.timer = setTimeout(() => (label.textContent = label.dataset.resting), NOTICE_MS);
  });

  document.addEventListener("focusin", ({ target }) => target.matches("input[readonly]") && target.select());
})();
