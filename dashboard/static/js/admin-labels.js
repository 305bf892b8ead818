// Django's admin leaves the fields in its tables, and its autocomplete boxes, without a name for screen readers.
(() => {
  const textOf = (element) => element?.textContent.trim() ?? "";

  function nameOf(field) {
    if (field.labels.length) return textOf(field.labels[0]);
    const cell = field.closest("td");
    const column = cell?.closest("table").tHead?.rows[0].cells[cell.cellIndex];
    return [textOf(column), textOf(cell?.parentElement.querySelector("th"))].filter(Boolean).join(" of ");
  }

  function nameFields() {
    for (const field of document.querySelectorAll("td :is(select, textarea, input:not([type=hidden])):not([aria-label])")) {
      if (!field.labels.length) field.setAttribute("aria-label", nameOf(field));
    }
    for (const box of document.querySelectorAll("select + .select2")) {
      for (const part of box.querySelectorAll("[role=combobox], [role=textbox]")) {
        part.removeAttribute("aria-labelledby"); // It points at the chosen value, which may be empty.
        part.setAttribute("aria-label", nameOf(box.previousElementSibling));
      }
    }
  }

  // Autocomplete boxes and new rows are built by scripts, at times of their own.
  new MutationObserver(nameFields).observe(document.body, { childList: true, subtree: true });
  nameFields();
  document.getElementById("searchbar")?.setAttribute("aria-label", "Search");
})();
