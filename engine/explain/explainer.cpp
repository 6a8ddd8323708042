#include "explain/explainer.hpp"

#include <algorithm>
#include <climits>

#include "print/printer.hpp"
#include "support/text.hpp"

namespace rewrite {
namespace {

constexpr std::size_t largest_quoted_term = 40;

std::string quote(Term term) { return term ? to_string(term, largest_quoted_term) : "it"; }

std::string wanted_by(const Rule& rule, const Miss& miss) {
  if (miss.wanted.is(Kind::Variable)) return std::string(miss.wanted.name().text());
  for (const Form* side : {rule.left_form, rule.right_form}) {
    if (const Form* form = form_at({side, 1}, miss.wanted.position())) return to_string(*form);
  }
  return "something else";
}

std::string cause_of(const Rule& rule, const Miss& miss) {
  using Cause = Miss::Cause;
  const std::string found = quote(miss.found);
  switch (miss.cause) {
    case Cause::Shape:
      if (!miss.wanted) return miss.detail.empty() ? "the operands differ" : miss.detail;
      return fmt::format("an operand differs: the rule wants {}, and found {}", wanted_by(rule, miss), found);
    case Cause::Type:
      return fmt::format("the types do not unify{}{}{}", miss.wanted ? " at " + found : "",
                         miss.detail.empty() ? "" : ": ", miss.detail);
    case Cause::Guard: return fmt::format("the guard {} is false, or not known to be true", miss.detail);
    case Cause::Effect:
      return miss.detail.empty() ? fmt::format("an effect is in the way: {}", found) : miss.detail;
    case Cause::Dependence: return fmt::format("{} depends on a variable that the pattern binds", found);
    case Cause::Recursion: return fmt::format("{}, which leads back to this definition", miss.detail);
    case Cause::Preempted: return fmt::format("the rule \"{}\" got there first", miss.detail);
    case Cause::Known: return "it matched, but its right side was known to be equal already";
    case Cause::Dearer: return fmt::format("the equality was found, but {}", miss.detail);
  }
  return "";
}

}  // namespace

void Explainer::entering(const Step& step, const Function* function) {
  phase_ = step.phase.name;
  definition_ = function != nullptr ? function->declaration->position : Position();
}

void Explainer::fired(const Rule& rule, Term before, Term after) {
  if (rule.name != rule_) return;
  std::string text = fmt::format("fired in phase {}\n", phase_);
  if (before && after) text += fmt::format("  - {}\n  + {}\n", quote(before), quote(after));
  std::vector<std::string>& firings = site_of(before).firings;
  if (firings.empty() || firings.back() != text) firings.push_back(std::move(text));
}

void Explainer::missed(const Rule& rule, Term term, const Miss& miss) {
  const bool is_dearer = miss.cause == Miss::Cause::Dearer;
  const int progress = is_dearer                              ? INT_MAX
                       : miss.cause == Miss::Cause::Preempted ? INT_MAX - 1
                                                              : miss.progress;
  Site& site = site_of(term);
  if (progress <= site.progress) return;
  site.progress = progress;
  site.is_dearer = is_dearer;
  site.miss = fmt::format("near miss in phase {}: {}\n  {}\n", phase_, quote(term), cause_of(rule, miss));
}

std::string Explainer::report(const Sources& sources) const {
  std::string text;
  std::size_t firings = 0;
  std::size_t misses = 0;
  for (const auto& [position, site] : sites_) {
    for (const std::string& firing : site.firings)
      text += fmt::format("{}: {}", sources.describe(position), firing);
    firings += site.firings.size();
    // What a rule leaves behind has the position of what it replaced, and is no near miss.
    if (site.miss.empty() || (!site.firings.empty() && !site.is_dearer)) continue;
    text += fmt::format("{}: {}", sources.describe(position), site.miss);
    ++misses;
  }
  return text + fmt::format("\"{}\": {}, {} near miss{}{}\n", rule_.text(), counted(firings, "firing"),
                            misses, misses == 1 ? "" : "es",
                            sites_.empty() ? "; no term has the head of its pattern" : "");
}

}  // namespace rewrite
