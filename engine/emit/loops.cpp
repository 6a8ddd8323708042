// Loops as `for` and `while`, and jumps as assignments and `continue` or `goto`.
#include <algorithm>

#include "emit/writer.hpp"
#include "ir/substitute.hpp"

namespace rewrite::emitter {

namespace {

bool gives_only(Term term, Term value) {
  if (term.type().is(TypeKind::Never) || term == value) return true;
  switch (term.kind()) {
    case Kind::If: return gives_only(term[1], value) && gives_only(term[2], value);
    case Kind::Join: return gives_only(term[0], value) && gives_only(term[1], value);
    case Kind::Let:
    case Kind::Assert:
    case Kind::Loop: return gives_only(term.body(), value);
    default: return false;
  }
}

// Whether the loop gives the same variable however it ends, so that an early end is a `break`.
bool has_one_result(Term loop, const Head& head) {
  return head.exit.is(Kind::Variable) && !loop.jumps() && gives_only(head.body, head.exit);
}

// A few instructions on Integers, up to a bound that the compiler does not know.
bool is_tight(Term loop, const Head& head) {
  constexpr std::uint32_t largest = 20;
  const auto is_integer = [](Term variable) {
    return variable.is(Kind::Variable) && variable.type().is(TypeKind::Integer);
  };
  return head.goes_on_if && head.test.primitive() == Primitive::Lt &&
         std::ranges::all_of(head.test.operands(), is_integer) &&
         std::ranges::all_of(loop.variables(), is_integer) && head.body.is(Kind::Jump) &&
         head.body[0] == loop.label() && head.body.size() <= largest && !head.body.is_costly();
}

}  // namespace

void Writer::loop(Term term, const Target& target) {
  const auto head = head_of(term);
  if (head && has_one_result(term, *head)) return finish(loop_value(term, {}), target);
  const Liveness::Frame frame(liveness_);
  Exit exit;
  iterate(term, {target.kind, target.variable, target.leaves() ? target.exit : &exit},
          head ? nullptr : &exit);
  deliver_last(head ? head->exit : Term(), target, exit);
}

// A loop with one way to end needs no variable for its result.
Code Writer::loop_value(Term term, std::string_view hint) {
  const auto head = head_of(term);
  const bool ends_at_test = head && only_jumps_to(head->body, term.label());
  if (!ends_at_test && !(head && has_one_result(term, *head))) return through_variable(term, hint);
  const Liveness::Frame frame(liveness_);
  Exit exit;
  iterate(term, {Target::Kind::Discard, {}, &exit}, ends_at_test ? nullptr : &exit);
  deliver_last({}, {}, exit);
  return value(head->exit, Use::Keep, hint);
}

// Writes all of a loop but the exit of its Head, and leaves its body on the liveness stack. If there is
// an `exit`, it stands directly after the loop.
void Writer::iterate(Term term, const Target& target, Exit* exit) {
  const auto head = head_of(term);
  Destination destination{.binder = term, .counter = choose_counter(term)};
  const Term counter = destination.counter;
  declare_variables(term, counter);
  const std::size_t outer_names = names_.mark();
  // A counter that starts at a constant or a variable is declared last, and perhaps inside the `for`.
  std::string declaration;
  const Listing::Slot declaration_slot = out_.reserve();
  if (counter && !locals_.contains(counter.id())) {
    const Code start = value(initial_of(term, counter));
    introduce(counter, name_for(counter), false);
    declaration = fmt::format("Int {} = {};", local(counter).name, start.text);
  }
  ranges_.assume_invariants(term);
  destinations_[term.label()] = &destination;
  if (exit != nullptr) exit->breaks = &destination;

  const std::string entered = first_test(term, counter);
  const Listing::Slot entry = out_.reserve();
  const std::size_t sharings = sharings_;
  Listing::Slot header = 0;
  std::string test;
  in_loop([&] {
    if (counter && head) hoist_loop_checks(term, counter);
    const Block block(*this);
    innermost_ = &destination;
    destination.block = block_;
    header = out_.reserve();
    if (head) {
      const Liveness::Frame frame(liveness_);
      liveness_.push(head->body);
      liveness_.push(head->exit);
      const Code code = value(head->test);
      test = head->goes_on_if ? code.text : code.negated();
      if (out_.has_lines_after(header)) {
        out_.add(fmt::format("if ({}) break;", head->goes_on_if ? code.negated() : code.text));
        test.clear();
      }
      ranges_.assume(head->test, head->goes_on_if);
    }
    if (counter) {
      destination.step = assignment(local(counter).name, value(flow_.step(counter)));
      destination.step.pop_back();
    }
    deliver(head ? head->body : term.body(), target);
    out_.remove_last_if("continue;");
    out_.add("}");
  });

  if (!entered.empty() && sharings_ == sharings) unshare_once(destination, entered, entry);
  const bool is_local =
      !declaration.empty() && destination.label.empty() && !(head && head->exit.uses(counter).any);
  if (!declaration.empty()) {
    out_.fill(is_local ? header : declaration_slot,
              {is_local ? "" : declaration, {{local(counter).name, std::string::npos}}});
  }
  if (is_local) names_.release(outer_names);
  if (!destination.label.empty()) out_.fill(header, {destination.label + ":"});
  if (counter && head && is_tight(term, *head)) {
    runtime_.need("unrolled");
    out_.fill(header, {"REWRITE_UNROLLED"});
  }
  out_.fill(header,
            {counter ? fmt::format("for ({} {}; {}) {{", is_local ? declaration : ";", test, destination.step)
                     : fmt::format("while ({}) {{", test.empty() ? "true" : test)});
  if (head && exit == nullptr) ranges_.assume(head->test, !head->goes_on_if);
}

// The variable that goes by a fixed step, for choice one that the loop tests.
Term Writer::choose_counter(Term loop) {
  const auto head = head_of(loop);
  Term choice;
  for (const Term variable : loop.variables()) {
    if (!flow_.step(variable)) continue;
    if (head && head->test.uses(variable).any) return variable;
    if (!choice) choice = variable;
  }
  return choice;
}

void Writer::declare_variables(Term loop, Term counter) {
  const auto variables = loop.variables();
  SmallVector<std::string> names(variables.size());
  {
    const Liveness::Frame frame(liveness_);
    const Terms tails = tails_of(unit_.program.graph, loop.operands().first(variables.size()));
    liveness_.push(loop.body());
    for (std::size_t i = 0; i < variables.size(); ++i) {
      const Liveness::Frame rest(liveness_);
      liveness_.push(tails[i + 1]);
      if (variables[i] == counter && loop[i].is_atom()) continue;
      const Code code = value(loop[i], Use::Keep, variables[i].name().text());
      names[i] = code.is_fresh ? code.variable : name_for(variables[i]);
      if (!code.is_fresh) declare(out_.reserve(), declared_type(variables[i].type(), code), names[i], code);
      lend_captures(loop[i], variables[i]);
    }
  }
  liveness_.push(loop.body(), loop.label());
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (!names[i].empty()) introduce(variables[i], names[i], true);
  }
}

void Writer::hoist_loop_checks(Term loop, Term counter) {
  const auto variables = loop.variables();
  const Head head = head_of(loop).value();
  const auto bound = comparison_of(head.test, head.goes_on_if);
  if (!bound || bound->low != counter || bound->gap != 1 || flow_.step_amount(flow_.step(counter)) != 1 ||
      !only_jumps_to(head.body, loop.label())) {
    return;
  }
  const Term end = bound->high;
  const auto changes = [&](Term variable) { return end.uses(variable).any; };
  if (!end.is_total() || end.is_costly() || end.contains_binder() || std::ranges::any_of(variables, changes))
    return;

  const Set<Term> own(variables.begin(), variables.end());
  const Term initial = initial_of(loop, counter);
  hoist_checks(
      {counter, initial.is_atom() ? initial : counter, head.body,
       [&](Term variable) { return locals_.contains(variable.id()) && !own.contains(variable); }},
      [&] { ranges_.assume(head.test, head.goes_on_if); }, [&] { return value(end); });
}

// For a loop that updates a tensor and ends only at its head: C++ for whether it has a first turn, or "".
std::string Writer::first_test(Term loop, Term counter) {
  const auto head = head_of(loop);
  if (!head || !has_any(head->body.traits(), Traits::Updates) || !only_jumps_to(head->body, loop.label()))
    return "";
  Term test = head->test;
  if (!comparison_of(test, true) || !test.is_total() || test.is_costly() || test.contains_binder()) return "";
  Graph& graph = unit_.program.graph;
  if (counter && initial_of(loop, counter).is_atom())
    test = substitute(graph, test, {counter}, {initial_of(loop, counter)});
  const Liveness::Frame frame(liveness_);
  liveness_.push_barrier();
  const Code code = value(test);
  return head->goes_on_if ? code.text : code.negated();
}

// In a loop that makes no second reference to any tensor, only the first `set` of one could need to copy it.
// If there is sure to be one, that is done before the loop, which then need not look at the count.
void Writer::unshare_once(const Destination& loop, const std::string& test, Listing::Slot before) {
  Set<std::string> certain;
  for (const Update& update : loop.updates) {
    if (update.is_certain) certain.insert(update.tensor);
  }
  Set<std::string> unshared;
  for (const Term variable : loop.binder.variables()) {
    const std::string& tensor = local(variable).name;
    if (!certain.contains(tensor) || !flow_.drift(variable)) continue;
    out_.fill(before, {fmt::format("if ({}) {}.unshare();", test, tensor)});
    unshared.insert(tensor);
  }
  for (const Update& update : loop.updates) {
    if (unshared.contains(update.tensor))
      out_.replace(update.slot, fmt::format("{}.put({});", update.tensor, update.operands));
  }
}

void Writer::in_loop(const std::function<void()>& write) {
  const auto outer_buffers = buffers_;
  Destination* outer_loop = std::exchange(innermost_, nullptr);
  auto outer_checks = std::exchange(checked_, {});
  if (!buffers_) buffers_ = out_.reserve();
  write();
  buffers_ = outer_buffers;
  innermost_ = outer_loop;
  checked_ = std::move(outer_checks);
}

void Writer::jump(Term term) {
  const auto found = destinations_.find(term[0]);
  if (found == destinations_.end()) fail(term.position(), "this jump cannot be written as C++");
  Destination& destination = *found->second;
  replace_variables(term, destination);
  ++destination.jumps;
  if (&destination == innermost_) return out_.add("continue;");
  if (destination.counter) out_.add(destination.step + ";");
  go_to(destination.label, term[0].name().text());
}

// All at once: a variable that a later operand reads gets its new value only at the end.
void Writer::replace_variables(Term jump, const Destination& destination) {
  const auto variables = destination.binder.variables();
  const auto operands = jump.operands().subspan(1);
  const Liveness::Frame frame(liveness_);
  liveness_.push(jump[0]);
  Graph& graph = unit_.program.graph;
  const Terms tails = tails_of(graph, operands);
  Term assigned = tails.back();  // the variables that hold their new values
  std::vector<std::pair<std::string, Code>> postponed;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const Term variable = variables[i];
    if (operands[i] != variable && variable != destination.counter) {
      if (variable.type().holds_function()) fail_unresolved_function(jump);
      const Liveness::Frame rest(liveness_);
      liveness_.push(assigned);
      liveness_.push(tails[i + 1]);
      const Code code = value(operands[i], Use::Keep);
      const std::string name = local(variable).name;
      if (liveness_.reads(tails[i + 1], variable)) {
        const std::string next = names_.unique("next_" + name);
        declare(out_.reserve(), runtime_.spell(variable.type()), next, code);
        postponed.emplace_back(name, result(next, variable.type()));
        continue;
      }
      assign(name, code);
    }
    assigned = graph.tuple({variable, assigned});
  }
  for (const auto& [name, code] : postponed) assign(name, code);
}

}  // namespace rewrite::emitter
