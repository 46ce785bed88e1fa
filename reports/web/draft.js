// A student's form: saves while they type, and keeps whatever the server has not confirmed.
"use strict";

const form = document.getElementById("answers");
const state = document.getElementById("state");
const fields = [...form.querySelectorAll(FIELDS)];
// By a field's name: its value, and what the server may hold that this value is to replace.
const unsaved = new Map();
const confirmed = new Map(fields.map((field) => [field.name, asSent(field)]));

function asSent(field) {
  return field.options ? field.querySelector("[selected]")?.value ?? "" : field.defaultValue;
}

// Each field has an item of its own, so that a second tab cannot remove the first one's.
function withItem(name, use) {
  try {
    return use(localStorage, `draft ${form.dataset.draft} ${name}`);
  } catch {
    return null; // a frame or a private window may have no storage
  }
}
const keptFor = (name) => withItem(name, (items, key) => JSON.parse(items.getItem(key)));
const keep = (name) => withItem(name, (items, key) => items.setItem(key, JSON.stringify(unsaved.get(name))));
const forget = (name) => withItem(name, (items, key) => items.removeItem(key));

function noteTyped({ name, value }) {
  unsaved.set(name, { value, replaces: unsaved.get(name)?.replaces ?? [confirmed.get(name)] });
  keep(name);
}

function noteSending() {
  for (const [name, { value, replaces }] of unsaved) {
    if (!replaces.includes(value.trim())) replaces.push(value.trim());
    keep(name);
  }
}

function noteSaved(sent) {
  for (const [name, value] of sent) {
    confirmed.set(name, value.trim());
    if (unsaved.get(name)?.value === value) unsaved.delete(name);
    if (keptFor(name)?.value === value) forget(name);
  }
}

// What was typed before this script ran comes first. An old copy gives way to newer work.
function takeUp(field) {
  const kept = keptFor(field.name);
  if (field.value === asSent(field) && kept?.replaces.includes(field.value)) field.value = kept.value;
  if (field.value.trim() === asSent(field)) forget(field.name);
  else noteTyped(field);
}

form.addEventListener("input", ({ target }) => {
  state.textContent = "";
  noteTyped(target);
});

// Requests wait their turn, so that none displaces a check or a hint.
form.addEventListener("htmx:configRequest", (event) => {
  const { formData, triggeringEvent: cause } = event.detail;
  if (["input", "resend"].includes(cause.type) && !unsaved.size) return event.preventDefault();
  const left = cause.type === "change" ? cause.target.name : "";
  // Only what changed here is sent, so that a second tab cannot undo the first one's work.
  for (const { name } of fields) if (!unsaved.has(name) && name !== left) formData.delete(name);
  if (cause.type === "input" && cause.target === document.activeElement) formData.set("typing", "1");
  if (cause.type !== "click") formData.delete("action"); // htmx adds the button in focus
  formData.delete("files"); // only a button sends them
  formData.set("left", left);
  noteSending();
});

form.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  const isSaved = Boolean(xhr.getResponseHeader("X-Saved"));
  if (isSaved) noteSaved(requestConfig.formData);
  state.classList.toggle("failed", !isSaved);
  if (isSaved) state.textContent = unsaved.size ? "" : form.dataset.saved;
  else state.textContent = isSignedOut(xhr) ? form.dataset.signedOut : form.dataset.unsaved;
  form.querySelector(".hinted")?.classList.remove("hinted");
  const hinted = form.elements[`v:${form.elements.about?.value}`];
  hinted?.classList.add("hinted");
  if (requestConfig.formData.get("action") === "hint") hinted?.scrollIntoView({ block: "nearest", inline: "nearest" });
});

// This script knows which fields have changed, so the server need not work that out.
document.getElementById("shown").replaceChildren(
  Object.assign(document.createElement("input"), { type: "hidden", name: "only_changes", value: "1" }));

form.addEventListener("submit", () => {
  noteSending();
  for (const field of fields) field.disabled = !unsaved.has(field.name);
  setTimeout(() => fields.forEach((field) => { field.disabled = false; }));
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(FIELDS)) return;
  event.preventDefault();
  // A table's second pass is worked after all of its first.
  const inOrder = [...form.querySelectorAll(".rows, .card")].flatMap((part) =>
    [...part.querySelectorAll(FIELDS)].sort((a, b) => ("again" in a.dataset) - ("again" in b.dataset)));
  enter(inOrder[inOrder.indexOf(event.target) + 1] ?? form.querySelector(".actions button:not(.without-script)"));
});

const resend = () => htmx.trigger(form, "resend");
fields.forEach(takeUp);
htmx.process(form); // or it would wait for the whole page
resend();
setInterval(() => state.classList.contains("failed") && resend(), 3000);

const added = new URLSearchParams(location.search).get("added");
if (/^[\w.]+$/.test(added ?? "") && !document.activeElement.matches(FIELDS)) enter(form.querySelector(`[name^='v:${added}.']`));
