#include "explain/explainer.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <climits>

#include "explain/passage.hpp"
#include "support/text.hpp"

namespace rewrite {
namespace {

constexpr std::size_t hanging_indent = 4;

std::string wanted_by(const Rule& rule, const Miss& miss) {
  if (miss.wanted.is(Kind::Variable)) return std::string(miss.wanted.name().text());
  for (const Form* side : {rule.left_form, rule.right_form}) {
    if (const Form* form = form_at({side, 1}, miss.wanted.position())) return to_string(*form);
  }
  return "something else";
}

void add_cause(const Rule& rule, Term term, const Miss& miss, Passage& text) {
  using Cause = Miss::Cause;
  const Term found = miss.found ? miss.found : term;
  switch (miss.cause) {
    case Cause::Shape:
      if (miss.wanted) {
        text << "an operand differs: the rule wants " + wanted_by(rule, miss) + ", and found " << found;
      } else {
        text << (miss.detail.empty() ? "the operands differ" : miss.detail);
      }
      break;
    case Cause::Type:
      if (!std::ranges::all_of(miss.facts,
                               [](const FactRead& read) { return static_cast<bool>(read.value); })) {
        text << "the right side reads a fact that is unknown";
        break;
      }
      text << "the types do not unify";
      if (miss.wanted && found != term) text << " at " << found;
      if (!miss.detail.empty()) text << ": " + miss.detail;
      break;
    case Cause::Guard: text << "the guard " + miss.detail + " is false, or not known to be true"; break;
    case Cause::Effect:
      if (miss.detail.empty()) text << "an effect is in the way: " << found;
      text << miss.detail;
      break;
    case Cause::Dependence: text << found << " depends on a variable that the pattern binds"; break;
    case Cause::Recursion: text << miss.detail + ", which leads back to this definition"; break;
    case Cause::Preempted: text << "the rule \"" + miss.detail + "\" got there first"; break;
    case Cause::Known: text << "it matched, but its right side was known to be equal already"; break;
    case Cause::Dearer: text << "the equality was found, but " + miss.detail; break;
    case Cause::NoValue: text << "its value is not a known constant"; break;
    case Cause::Gives: break;
  }
}

std::string lines_about(Slice<FactRead> facts) {
  std::vector<std::string> lines;
  for (const auto& [fact, subject, value, by] : facts) {
    Passage line("  ", hanging_indent);
    line << fmt::format("the fact `{}` of ", fact.text());
    subject ? line << subject : line << "a term that the e-graph does not hold";
    value ? line << " is " << value << fmt::format(", by \"{}\"", by->name.text()) : line << " is unknown";
    if (std::ranges::count(lines, line.lines()) == 0) lines.push_back(line.lines());
  }
  return fmt::to_string(fmt::join(lines, ""));
}

std::string in_phase(const std::string& phase) { return phase.empty() ? "" : " in phase " + phase; }

}  // namespace

void Explainer::entering(const Step& step, const Function* function) {
  phase_ = step.phase.name;
  whole_ = function != nullptr ? function->declaration->position : Position();
}

Explainer::Site& Explainer::site_of(const Rule& rule, Term term) {
  return sites_[{term && term.position() ? term.position() : whole_, rule.name.text()}];
}

void Explainer::fired(const Rule& rule, Term before, Term after) {
  if (!explains(rule)) return;
  Change firing{phase_};
  if (before && after) {
    firing.lines = (Passage("  - ", hanging_indent) << before).lines() +
                   (Passage("  + ", hanging_indent) << after).lines();
  }
  std::vector<Change>& firings = site_of(rule, before).firings;
  if (firings.empty() || firings.back() != firing) firings.push_back(std::move(firing));
}

// An `infer` gives the same again in each phase.
void Explainer::gave(const Rule& rule, Term term, Term value) {
  Passage text("  ", hanging_indent);
  text << (rule.fact ? fmt::format("the fact `{}` of ", rule.fact.text()) : "the cost of ") << term << " is "
       << value;
  std::vector<Change>& firings = site_of(rule, term).firings;
  if (std::ranges::count(firings, text.lines(), &Change::lines) == 0)
    firings.push_back({phase_, text.lines()});
}

void Explainer::missed(const Rule& rule, Term term, const Miss& miss) {
  if (miss.cause == Miss::Cause::Gives) return gave(rule, term, miss.found);
  const int progress = miss.cause == Miss::Cause::Dearer      ? INT_MAX
                       : miss.cause == Miss::Cause::Preempted ? INT_MAX - 1
                                                              : miss.progress;
  std::optional<NearMiss>& nearest = site_of(rule, term).nearest;
  if (progress > (nearest ? nearest->progress : -1)) nearest = {&rule, phase_, term, miss, progress};
}

std::string Explainer::report(const Sources& sources) const {
  std::string text;
  std::size_t firings = 0;
  std::size_t misses = 0;
  for (const auto& [key, site] : sites_) {
    const std::string place =
        sources.describe(key.first) + ": " + (rule_ ? "" : fmt::format("\"{}\": ", key.second));
    for (const Change& firing : site.firings)
      text += fmt::format("{}fired{}\n{}", place, in_phase(firing.phase), firing.lines);
    firings += site.firings.size();
    // What a rule leaves behind has the position of what it replaced, and is no near miss.
    const std::optional<NearMiss>& nearest = site.nearest;
    if (!nearest || (!site.firings.empty() && nearest->miss.cause != Miss::Cause::Dearer)) continue;
    Passage heading(fmt::format("{}near miss{}: ", place, in_phase(nearest->phase)), hanging_indent);
    Passage cause("  ", hanging_indent);
    add_cause(*nearest->rule, nearest->term, nearest->miss, cause);
    text += (heading << nearest->term).lines() + cause.lines() + lines_about(nearest->miss.facts);
    ++misses;
  }
  const std::string_view no_head =
      rule_ ? "; no term has the head of its pattern" : "; no term has the head of any pattern";
  return text + fmt::format("{}: {}, {} near miss{}{}\n",
                            rule_ ? fmt::format("\"{}\"", rule_.text()) : "its rules",
                            counted(firings, "firing"), misses, misses == 1 ? "" : "es",
                            sites_.empty() ? no_head : "");
}

}  // namespace rewrite
