// A form, or its button, with data-confirm="QUESTION" asks before it is sent.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A page that shows a new secret has data-reload-at="ADDRESS". A reload would send the form again, and make another.
for (const { dataset } of document.querySelectorAll("[data-reload-at]")) history.replaceState(null, "", dataset.reloadAt);
