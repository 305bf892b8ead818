// Forms with a token or key: only the fields that fit the URL are shown.
(() => {
  const SSH = /^\s*(git clone\s+)?["'<`]?((git\+)?ssh(\+git)?:\/\/|[^@/:\s]+@(\[[^\]/]*\]|[^@/:\s]+):)/i;

  for (const form of document.querySelectorAll("form[data-secrets]")) {
    const showFittingHalf = () => {
      const kind = SSH.test(form.elements.git_url.value) ? "ssh" : "http";
      for (const half of form.querySelectorAll("[data-for]")) {
        half.hidden = half.dataset.for !== kind && !half.querySelector(".errorlist");
        // What cannot be seen is not sent.
        for (const input of half.querySelectorAll("input, textarea")) input.disabled = half.hidden;
      }
    };
    form.elements.git_url.addEventListener("input", showFittingHalf);
    addEventListener("pageshow", showFittingHalf);
    showFittingHalf();
  }
})();
