#pragma once

#include <string_view>

namespace rewrite {

// The view is kept in the address, as in `#phase=3&at=w2&open=rule3-1`, so it outlasts a reload.
constexpr std::string_view tap_script = R"js(
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = id => document.getElementById(id);
const tabs = all("[role=tab]");
const view = { phase: Math.min(1, tabs.length - 1), at: null };

// Leads from each box to its lines, and from each line to its boxes.
const related = new Map();
for (const box of all(".box")) {
  related.set(box, box.dataset.lines.split(" ").map(byId).filter(Boolean));
  for (const line of related.get(box)) {
    line.classList.add("linked");
    if (!related.has(line)) related.set(line, []);
    related.get(line).push(box);
  }
}

function mark(name, element) {
  for (const old of all("." + name)) old.classList.remove(name);
  if (element) for (const each of [element, ...related.get(element) ?? []]) each.classList.add(name);
}

// Scrolls the panes that hold the elements, each to its first, but not the page.
function reveal(elements) {
  for (const element of [...elements].reverse()) {
    const pane = element.closest(".listing, .flows");
    if (!pane) continue;
    const [inner, outer] = [element, pane].map(each => each.getBoundingClientRect());
    if (inner.top < outer.top || inner.bottom > outer.bottom) pane.scrollTop += inner.top - outer.top - 32;
  }
}

function save() {
  const open = all("details[open]").map(rule => `&open=${rule.id}`).join("");
  history.replaceState(null, "", `#phase=${view.phase}${view.at ? `&at=${view.at.id}` : ""}${open}`);
}

function choose(element) {
  view.at = element;
  mark("lit", element);
  if (element) reveal(related.get(element) ?? []);
  save();
}

function go(element) {
  if (!element.hasAttribute("tabindex")) element.tabIndex = -1;
  element.focus();
  choose(element);
}

function showPhase(index) {
  view.phase = index;
  tabs.forEach((tab, i) => {
    tab.setAttribute("aria-selected", i === index);
    tab.tabIndex = i === index ? 0 : -1;
    byId(`phase${i}`).hidden = i !== index;
  });
  reveal(all("ins, del", byId(`phase${index}`)).slice(0, 1));
}

// A group is one stop for Tab, and the arrow keys move within it.
function group(members, arrive) {
  let stop = members[0];
  members.forEach((member, i) => {
    member.tabIndex = i === 0 ? 0 : -1;
    member.addEventListener("focus", () => {
      stop.tabIndex = -1;
      (stop = member).tabIndex = 0;
      arrive(member, i);
    });
    member.addEventListener("keydown", event => {
      const next = { ArrowLeft: i - 1, ArrowUp: i - 1, ArrowRight: i + 1, ArrowDown: i + 1, Home: 0, End: members.length - 1 };
      if (!(event.key in next) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      members[next[event.key]]?.focus();
    });
  });
}

for (const pane of all("section > .listing, .flows")) group(all(".linked, .box", pane), choose);
group(tabs, (tab, index) => { showPhase(index); save(); });
tabs.forEach(tab => tab.addEventListener("click", () => tab.focus()));

for (const [element, others] of related) {
  element.addEventListener("mouseenter", () => mark("near", element));
  element.addEventListener("mouseleave", () => mark("near", null));
  element.addEventListener("click", () => {
    choose(element);
    for (const each of [others[0], element]) each?.scrollIntoView({ block: "nearest" });
  });
  element.addEventListener("keydown", event => event.key === "Enter" && others.length > 0 && go(others[0]));
}
for (const link of all("a")) {
  link.addEventListener("click", event => {
    event.preventDefault();
    event.stopPropagation();
    go(byId(link.hash.slice("#at=".length)));
  });
}
for (const rule of all("details")) rule.addEventListener("toggle", save);
document.addEventListener("keydown", event => event.key === "Escape" && choose(null));

function restore() {
  const saved = new URLSearchParams(location.hash.slice(1));
  showPhase(tabs[saved.get("phase")]?.id ? Number(saved.get("phase")) : view.phase);
  for (const rule of all("details")) rule.open = saved.getAll("open").includes(rule.id);
  reveal(all(".trapped"));
  choose(byId(saved.get("at")));
  if (view.at) reveal([view.at]);
}
addEventListener("hashchange", restore);
restore();
)js";

}  // namespace rewrite
