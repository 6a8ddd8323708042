// Terms as statements that deliver their value to a target.
#include <algorithm>

#include "emit/writer.hpp"

namespace rewrite::emitter {
namespace {

constexpr std::uint32_t largest_returned_conditional = 16;

bool always_jumps(Term term) { return term.type().is(TypeKind::Never); }

// Whether the term goes straight to the next turn of the loop, and changes something other than the counter.
bool only_steps(Term term, Term loop, Term counter) {
  if (!term.is(Kind::Jump) || term[0] != loop.label()) return false;
  return !std::ranges::equal(term.operands().subspan(1), loop.variables(), [&](Term next, Term variable) {
    return next == variable || variable == counter;
  });
}

}  // namespace

void Writer::deliver(Term term, const Target& target) {
  if (!is_computed_table(term)) term = sequence(term);
  if (is_computed_table(term)) return finish(computed_table(term), target);
  const bool is_brief = term.size() <= largest_returned_conditional && !term.jumps() &&
                        is_scalar(term.type()) && term.is_pure() && !term.contains_binder() &&
                        target.kind != Target::Kind::Discard;
  if (term.is(Kind::If) && !is_brief) return branch(term, target);
  switch (term.kind()) {
    case Kind::Loop: return loop(term, target);
    case Kind::Join: return join(term, target);
    case Kind::Jump: return jump(term);
    default:
      return finish(value(term, target.kind == Target::Kind::Discard ? Use::Borrow : Use::Keep), target);
  }
}

// Writes the lets and assertions that a term starts with, and gives the rest.
Term Writer::sequence(Term term) {
  for (; term.is(Kind::Let) || term.is(Kind::Assert); term = term[1]) {
    term.is(Kind::Let) ? bind(term) : check(term);
    ranges_.assume_evaluated(term[0]);
  }
  return term;
}

void Writer::check(Term assertion) {
  const Term condition = assertion[0];
  const Liveness::Frame frame(liveness_);
  liveness_.push(assertion[1]);
  if (condition.primitive() == Primitive::InBounds || condition.primitive() == Primitive::Require) {
    deliver(condition, {Target::Kind::Discard});
  } else if (ranges_.decide(condition) != true) {
    const Code code = value(condition);
    out_.add(
        fmt::format("if ({}) rt::trap({}, \"assertion failed\");", code.negated(), where(assertion).text));
  }
  ranges_.assume(condition, true);
}

void Writer::branch(Term term, const Target& target) {
  if (const auto truth = ranges_.decide(term[0])) return deliver(term[*truth ? 1 : 2], target);
  if (term.type().holds_function()) fail_unresolved_function(term);
  Code condition;
  {
    const Liveness::Frame frame(liveness_);
    liveness_.push(term[1]);
    liveness_.push(term[2]);
    condition = value(term[0]);
  }
  // GCC takes a `continue` to be unlikely, so two ways to step are an `if` and its `else`.
  const bool both_step =
      innermost_ != nullptr && std::ranges::all_of(term.operands().subspan(1), [&](Term side) {
        return only_steps(side, innermost_->binder, innermost_->counter);
      });
  // The smaller side goes in the braces if it leaves, which keeps the nesting logarithmic.
  const bool first =
      both_step || term[1].size() <= term[2].size() || (!target.leaves() && !always_jumps(term[2]));
  const Term inner = term[first ? 1 : 2];
  const Term rest = term[first ? 2 : 1];
  out_.add(fmt::format("if ({}) {{", first ? condition.text : condition.negated()));
  deliver_if(term[0], first, inner, target);
  if (!both_step && (target.leaves() || always_jumps(inner))) {
    out_.add("}");
    ranges_.assume_evaluated(term[0]);
    ranges_.assume(term[0], !first);
    return deliver(rest, target);
  }
  const Listing::Slot otherwise = out_.reserve();
  deliver_if(term[0], !first, rest, target);
  if (out_.has_lines_after(otherwise)) out_.fill(otherwise, {"} else {"});
  out_.add("}");
}

void Writer::deliver_if(Term condition, bool truth, Term term, const Target& target) {
  const Block block(*this);
  ranges_.assume_evaluated(condition);
  ranges_.assume(condition, truth);
  deliver(term, target);
}

void Writer::finish(const Code& code, const Target& target) {
  switch (target.kind) {
    case Target::Kind::Return:
      return out_.add(fmt::format("return {};", code.variable.empty() ? code.text : code.variable));
    case Target::Kind::Assign: assign(target.variable, code); break;
    case Target::Kind::Discard:
      if (code.traps)
        out_.add(code.is_call ? code.text + ";" : fmt::format("static_cast<void>({});", code.text));
  }
  if (target.exit == nullptr) return;
  if (target.exit->breaks != nullptr && target.exit->breaks == innermost_) return out_.add("break;");
  go_to(target.exit->label, "done");
}

void Writer::assign(const std::string& variable, const Code& value) {
  if (value.text != variable && value.variable != variable) out_.add(assignment(variable, value));
}

void Writer::go_to(std::string& label, std::string_view hint) {
  if (label.empty()) label = names_.unique(readable_name(hint));
  out_.add(fmt::format("goto {};", label));
}

void Writer::join(Term term, const Target& target) {
  SmallVector<std::string> names;
  for (const Term variable : term.variables()) {
    if (variable.type().holds_function()) fail_unresolved_function(term);
    names.push_back(declare_result(variable.type(), variable.name().text()));
    locals_[variable.id()] = {variable, names.back()};
  }
  Destination destination{term};
  destinations_[term.label()] = &destination;
  Exit exit;
  out_.add("{");
  {
    const Block block(*this);
    const Liveness::Frame frame(liveness_);
    liveness_.push(term[0], term.label());
    deliver(term[1], {target.kind, target.variable, target.leaves() ? target.exit : &exit});
  }
  const int fallen_through = out_.remove_last_if(fmt::format("goto {};", destination.label)) ? 1 : 0;
  out_.add("}");
  if (destination.label.empty()) return deliver_last({}, target, exit);
  if (destination.jumps > fallen_through) out_.add(destination.label + ":;");
  for (std::size_t i = 0; i < names.size(); ++i) introduce(term.variables()[i], names[i], true);
  deliver_last(term[0], target, exit);
}

// The last part of a loop or join point, which those that left through `exit` skip.
void Writer::deliver_last(Term term, const Target& target, const Exit& exit) {
  if (exit.label.empty()) {
    if (term) deliver(term, target);
    return;
  }
  if (term) {
    const Block block(*this);
    if (!term.is_atom()) out_.add("{");
    deliver(term, target);
    if (!term.is_atom()) out_.add("}");
  }
  out_.add(exit.label + ":;");
}

}  // namespace rewrite::emitter
