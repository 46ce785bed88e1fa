// What every page has, and what draft.js and paper.js share. Only paper entry needs a script.
"use strict";

const FIELDS = "[name^='v:']";
const TOKEN = "[name=csrfmiddlewaretoken]";
document.documentElement.classList.add("scripted");

function enter(field) {
  field?.focus();
  field?.select?.();
}

function parsed(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

// A request from one whose session has ended is led to the sign-in page.
function isSignedOut(xhr) {
  return xhr.responseURL.includes("/sign-in/");
}

// Signing in again, in another tab, makes this page's token worthless.
document.addEventListener("htmx:responseError", async ({ detail }) => {
  if (detail.xhr.status !== 403) return;
  const page = await fetch(location.href).then((reply) => reply.text(), () => "");
  const token = parsed(page).querySelector(TOKEN)?.value;
  for (const field of token ? document.querySelectorAll(TOKEN) : []) field.value = token;
});

// The bar at the foot grows with its hints, and must not cover the field in focus.
const barWatcher = new ResizeObserver(([{ target }]) => {
  document.documentElement.style.scrollPaddingBottom = `${target.offsetHeight + 32}px`;
});

function fitToPage() {
  for (const part of document.querySelectorAll(".scroll, .lines, .field, figure")) {
    if (part.scrollWidth > part.clientWidth && !part.querySelector(FIELDS)) part.tabIndex = 0;
  }
  barWatcher.disconnect();
  document.querySelectorAll(".answers .actions").forEach((bar) => barWatcher.observe(bar));
}

// A link, or the choice of another language or example, would throw away a long text unasked.
let sentForm = null;
document.addEventListener("submit", ({ target }) => { sentForm = target; });
addEventListener("beforeunload", (event) => {
  const isUnsent = (area) => area.value !== area.defaultValue && area.form !== sentForm;
  if ([...document.querySelectorAll("textarea")].some(isUnsent)) event.preventDefault();
  sentForm = null;
});

const zone = document.querySelector("[data-local-zone] [name=time_zone]");
const local = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone?.value === "UTC" && [...zone.options].some((each) => each.value === local)) zone.value = local;
fitToPage();
document.addEventListener("htmx:afterSettle", fitToPage);
addEventListener("resize", fitToPage);
