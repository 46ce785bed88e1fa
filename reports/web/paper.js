// Paper entry. The server works the rest out after each typed value, and replaces the whole form.
"use strict";

const ERASING = ["Backspace", "Delete"];
const form = () => document.getElementById("paper");
const saveButton = () => form().querySelector(".primary");
const inOrder = () => [...form().querySelectorAll(FIELDS)].sort((a, b) => a.dataset.order - b.dataset.order);
let current = null;
let isChanged = false;
let isWaiting = false;
let isReplacing = false;
const ahead = []; // what was done while the rest was being worked out

function whenReady(action) {
  if (isWaiting) ahead.push(action);
  else action();
}

function recompute(left) {
  form().elements.left.value = left;
  [isChanged, isWaiting] = [false, true];
  htmx.trigger(form(), "recompute");
}

function endHere() {
  const end = form().elements.end;
  end.value = end.value ? "" : current?.name.slice(2) ?? "";
  recompute(end.value ? current.name : "");
}

function save() {
  if (!isChanged) return form().requestSubmit(saveButton());
  recompute(current.name);
  ahead.push(save);
}

function press(key) {
  const field = document.activeElement;
  if (!field.matches(FIELDS)) return;
  if (key === "Escape") return endHere();
  if (key === "Enter" || key === "Tab") {
    return isChanged ? recompute(field.name) : enter(inOrder()[inOrder().indexOf(field) + 1] ?? saveButton());
  }
  if (field.options && ERASING.includes(key)) {
    field.value = "";
  } else if (field.options) {
    field.value = [...field.options].find((each) => each.text.toLowerCase().startsWith(key.toLowerCase()))?.value ?? field.value;
  } else {
    const start = field.selectionStart - (key === "Backspace" && field.selectionStart === field.selectionEnd);
    field.setRangeText(key.length === 1 ? key : "", Math.max(0, start), field.selectionEnd, "end");
  }
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function dropUntyped(data) {
  for (const field of inOrder()) if (!("typed" in field.dataset)) data.delete(field.name);
}

document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(FIELDS)) return;
  if (isWaiting && !isReplacing) ahead.push(() => enter(form().elements[target.name]));
  current = target;
  target.select?.();
});
// Leaving by a click must not save values that no longer follow.
document.addEventListener("focusout", ({ target }) => {
  if (isChanged && !isReplacing && target.matches(FIELDS)) recompute(target.name);
});
document.addEventListener("input", ({ target }) => {
  target.dataset.typed = "";
  isChanged = true;
});
document.addEventListener("keydown", (event) => {
  const { key } = event;
  const moves = ["Enter", "Escape"].includes(key) || (key === "Tab" && !event.shiftKey);
  const types = (key.length === 1 && !event.ctrlKey && !event.metaKey) || ERASING.includes(key);
  const clearsList = event.target.options && ERASING.includes(key); // which no browser does
  if (!event.target.matches(FIELDS) || !(moves || clearsList || (isWaiting && types))) return;
  event.preventDefault();
  whenReady(() => press(key));
});
// The field keeps the focus, or the button would be replaced under the pointer.
document.addEventListener("mousedown", (event) => event.target.matches("#paper button") && event.preventDefault());
document.addEventListener("click", (event) => {
  if (!event.target.matches("#paper button")) return;
  event.preventDefault();
  whenReady(event.target === saveButton() ? save : endHere);
});
document.addEventListener("formdata", ({ target, formData }) => target === form() && dropUntyped(formData));
document.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  dropUntyped(formData);
  formData.delete("action"); // htmx adds the button that was clicked, which would save
});

const isForm = (xhr) => xhr.status === 200 && !isSignedOut(xhr);
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  isReplacing = detail.shouldSwap = isForm(detail.xhr);
});
document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (isForm(xhr)) return;
  const causes = document.getElementById("causes");
  if (xhr.status === 400) {
    causes.textContent = parsed(xhr.responseText).querySelector("[role=alert]")?.textContent;
    [isWaiting, ahead.length] = [false, 0];
    enter(form().elements[form().elements.left.value]);
    isChanged = true;
  } else {
    // The keys that follow stay in line, so that none lands in the wrong field.
    causes.textContent = isSignedOut(xhr) ? form().dataset.signedOut : form().dataset.failed;
    setTimeout(() => htmx.trigger(form(), "recompute"), 2000);
  }
});
document.addEventListener("htmx:afterSettle", () => {
  isWaiting = isReplacing = isChanged = false;
  enter(form().querySelector("[autofocus]"));
  while (ahead.length && !isWaiting) ahead.shift()();
});

// A value may have been typed before this script ran.
const early = inOrder().filter((field) => !field.options && field.value !== field.defaultValue);
for (const field of early) field.dataset.typed = "";
isChanged = early.length > 0;
htmx.process(form());
if (document.activeElement.matches(FIELDS)) current = document.activeElement;
if (!isChanged) enter(form().querySelector("[autofocus]"));
