// The forms work without this, but for paper entry. It adds keys, saving while typing, and a copy
// of whatever the server has not confirmed.
"use strict";

const FIELDS = "[name^='v:']";
document.documentElement.classList.add("scripted");

function enter(field) {
  field?.focus();
  field?.select?.();
}

function keepDraft(form) {
  const key = `draft ${form.dataset.draft}`;
  const state = document.getElementById("state");
  let unsaved = {};
  const hasUnsaved = () => Object.keys(unsaved).length > 0;

  function remember() {
    try {
      if (hasUnsaved()) localStorage.setItem(key, JSON.stringify(unsaved));
      else localStorage.removeItem(key);
    } catch { /* a frame or a private window may have no storage */ }
  }
  try {
    unsaved = JSON.parse(localStorage.getItem(key)) ?? {};
  } catch { /* as above */ }
  for (const [name, value] of Object.entries(unsaved)) {
    if (form.elements[name]) form.elements[name].value = value;
  }
  const resend = () => htmx.trigger(form, "resend");
  setInterval(() => state.classList.contains("failed") && resend(), 3000);
  if (hasUnsaved()) setTimeout(resend, 100);

  form.addEventListener("input", ({ target }) => {
    unsaved[target.name] = target.value;
    state.textContent = "";
    remember();
  });
  // Requests wait their turn, so that none displaces a check or a hint.
  form.addEventListener("htmx:configRequest", (event) => {
    const { detail } = event;
    const cause = detail.triggeringEvent;
    if (["input", "resend"].includes(cause.type) && !hasUnsaved()) return event.preventDefault();
    const left = cause.type === "change" ? cause.target.name : "";
    // Only what changed here is sent, so that a second tab cannot undo the first one's work.
    for (const field of form.querySelectorAll(FIELDS)) {
      if (!(field.name in unsaved) && field.name !== left) detail.formData.delete(field.name);
    }
    if (cause.type === "input" && cause.target === document.activeElement) detail.formData.set("typing", "1");
    detail.formData.set("left", left);
    if (cause.type !== "click") detail.formData.delete("action"); // htmx adds the button in focus
  });
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    const isSaved = Boolean(detail.xhr.getResponseHeader("X-Saved"));
    for (const [name, value] of isSaved ? detail.requestConfig.formData : []) {
      if (unsaved[name] === value) delete unsaved[name];
    }
    remember();
    state.classList.toggle("failed", !isSaved);
    if (!isSaved) state.textContent = form.dataset.unsaved;
    else state.textContent = hasUnsaved() ? "" : form.dataset.saved;
    form.querySelector(".hinted")?.classList.remove("hinted");
    const hinted = form.elements[`v:${form.elements.about?.value}`];
    hinted?.classList.add("hinted");
    if (detail.requestConfig.formData.get("action") === "hint") hinted?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  form.addEventListener("submit", () => {
    for (const field of form.querySelectorAll(FIELDS)) field.disabled = !(field.name in unsaved);
    setTimeout(() => form.querySelectorAll(FIELDS).forEach((field) => { field.disabled = false; }));
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(FIELDS)) return;
    event.preventDefault();
    // A table's second pass is worked after all of its first.
    const fields = [...form.querySelectorAll(".rows, .card")].flatMap((part) =>
      [...part.querySelectorAll(FIELDS)].sort((a, b) => ("again" in a.dataset) - ("again" in b.dataset)));
    enter(fields[fields.indexOf(event.target) + 1] ?? form.querySelector(".actions button:not(.without-script)"));
  });
  const added = new URLSearchParams(location.search).get("added");
  if (/^\d+$/.test(added)) enter(form.querySelector(`[name^='v:${added}.']`));
}

function enterPaper() {
  const form = () => document.getElementById("paper");
  const inOrder = () => [...form().querySelectorAll(FIELDS)].sort((a, b) => a.dataset.order - b.dataset.order);
  let current = null;
  let isChanged = false;
  let isWaiting = false;
  const ahead = []; // keys that were pressed while the rest was being worked out

  function recompute(left) {
    form().elements.left.value = left;
    isChanged = false;
    isWaiting = true;
    htmx.trigger(form(), "recompute");
  }
  function endHere() {
    const end = form().elements.end;
    end.value = end.value ? "" : current?.name.slice(2) ?? "";
    recompute(end.value ? current.name : "");
  }
  function press(key) {
    const field = document.activeElement;
    if (!field.matches(FIELDS)) return;
    if (key === "Escape") return endHere();
    if (key === "Enter" && isChanged) return recompute(field.name);
    if (key === "Enter") return enter(inOrder()[inOrder().indexOf(field) + 1] ?? form().querySelector(".primary"));
    if (field.options) {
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
    current = target;
    target.select?.();
  });
  document.addEventListener("input", ({ target }) => {
    target.dataset.typed = "";
    isChanged = true;
  });
  // Leaving by Tab or by a click must not save values that no longer follow.
  document.addEventListener("focusout", ({ target }) => {
    if (isChanged && target.matches(FIELDS)) recompute(target.name);
  });
  document.addEventListener("keydown", (event) => {
    if (!event.target.matches(FIELDS)) return;
    const isOurs = ["Enter", "Escape"].includes(event.key);
    const isTyped = (event.key.length === 1 && !event.ctrlKey && !event.metaKey) || ["Backspace", "Delete"].includes(event.key);
    if (isOurs || (isWaiting && isTyped)) event.preventDefault();
    if (isWaiting && (isOurs || isTyped)) ahead.push(event.key);
    else if (isOurs) press(event.key);
  });
  document.addEventListener("click", ({ target }) => target.id === "end" && endHere());
  document.addEventListener("formdata", ({ target, formData }) => target === form() && dropUntyped(formData));
  document.addEventListener("htmx:configRequest", ({ detail }) => dropUntyped(detail.formData));
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful) return;
    const reply = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
    document.getElementById("causes").textContent = reply.querySelector("[role=alert]")?.textContent ?? "";
    [isChanged, isWaiting, ahead.length] = [true, false, 0];
  });
  document.addEventListener("htmx:afterSettle", () => {
    isWaiting = false;
    enter(form().querySelector("[autofocus]"));
    while (ahead.length && !isWaiting) press(ahead.shift());
  });
  enter(form().querySelector("[autofocus]"));
}

function reachScrollingParts() {
  for (const part of document.querySelectorAll(".scroll, .lines, .field, figure")) {
    if (part.scrollWidth > part.clientWidth && !part.querySelector(FIELDS)) part.tabIndex = 0;
  }
}

const answers = document.getElementById("answers");
if (answers) keepDraft(answers);
if (document.getElementById("paper")) enterPaper();
const zone = document.querySelector("[data-local-zone] [name=time_zone]");
const local = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone?.value === "UTC" && [...zone.options].some((each) => each.value === local)) zone.value = local;
reachScrollingParts();
document.addEventListener("htmx:afterSettle", reachScrollingParts);
addEventListener("resize", reachScrollingParts);
