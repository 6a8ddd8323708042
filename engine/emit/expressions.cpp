// Terms as C++ expressions, with temporaries only where the order of evaluation needs them.
#include <algorithm>
#include <numeric>

#include "emit/writer.hpp"
#include "schedule/guards.hpp"

namespace rewrite::emitter {
namespace {

constexpr int deepest_expression = 12;
constexpr std::uint32_t largest_conditional = 24;

bool fits_conditional(Term term) {
  return !term.type().holds_tensor() && !term.type().holds_function() &&
         std::ranges::all_of(term.operands().subspan(1), [](Term side) {
           return side.size() <= largest_conditional && !side.contains_binder() && side.is_pure() &&
                  !side.is(Kind::Assert);
         });
}

}  // namespace

Code Writer::value(Term term, Use use, std::string_view hint) {
  Code code = term.is(Kind::Variable) || term.is(Kind::Get) ? place(term, use) : compute(term, hint);
  if (use == Use::Borrow && !code.variable.empty()) code.text = code.variable;
  return code;
}

Code Writer::compute(Term term, std::string_view hint) {
  if (contents_of_table(term)) return {unit_.tables.view(term)};
  if (is_computed_table(term)) return computed_table(term);
  switch (term.kind()) {
    case Kind::Literal: return literal(term);
    case Kind::Dummy: return dummy(term);
    case Kind::Tuple: return tuple(term);
    case Kind::Lambda: return closure(term, false, hint);
    case Kind::Let:
    case Kind::Assert: return value(sequence(term), Use::Keep, hint);
    case Kind::If: return conditional(term, hint);
    case Kind::Loop: return loop_value(term, hint);
    case Kind::Join: return through_variable(term, hint);
    default: return term.primitive() != Primitive::None ? primitive(term, hint) : function_call(term);
  }
}

Code Writer::literal(Term term) {
  Code code{.text = runtime_.literal(term), .is_int = term.type().is(TypeKind::Integer)};
  if (code.text.starts_with('-')) code.precedence = Precedence::Unary;
  return code;
}

Code Writer::dummy(Term term) {
  Graph& graph = unit_.program.graph;
  if (term.type().holds_function()) fail_unresolved_function(term);
  switch (term.type().kind()) {
    case TypeKind::Integer: return literal(graph.integer(0));
    case TypeKind::Float: return literal(graph.floating(0));
    case TypeKind::Bool: return literal(graph.boolean(false));
    default: return {runtime_.spell(term.type()) + "{}"};
  }
}

Code Writer::tuple(Term term) {
  Codes components =
      evaluate({{term.operands().begin(), term.operands().end()}, [](std::size_t) { return true; }});
  const std::string type = runtime_.spell(term.type());
  if (!term.type().holds_function())
    return compose(fmt::format("{}{{{}}}", type, listed(components)), components);
  std::ranges::transform(components, components.begin(), exactly);
  return call("rt::tuple", components);
}

Code Writer::conditional(Term term, std::string_view hint) {
  if (const auto truth = ranges_.decide(term[0])) return value(term[*truth ? 1 : 2], Use::Keep, hint);
  if (!fits_conditional(term)) return through_variable(term, hint);
  Codes parts;
  {
    const Liveness::Frame frame(liveness_);
    liveness_.push(term[1]);
    liveness_.push(term[2]);
    parts.push_back(value(term[0]));
  }
  // Whether a side needs statements shows only once it is written.
  const Listing::Slot declaration = out_.reserve();
  SmallVector<Listing::Slot> slots{out_.reserve()};
  for (const bool truth : {true, false}) {
    const Block block(*this);
    ranges_.assume(term[0], truth);
    parts.push_back(value(term[truth ? 1 : 2]));
    slots.push_back(out_.reserve());
  }
  if (!out_.has_lines_after(declaration)) {
    Code code = compose(fmt::format("{} ? {} : {}", parts[0].at_most(Precedence::Logic),
                                    parts[1].at_most(Precedence::Logic), parts[2].text),
                        parts, Precedence::Loosest);
    code.is_int = parts[1].is_int && parts[2].is_int;
    return code;
  }
  const std::string name = names_.unique(readable_name(hint.empty() ? "t" : hint));
  out_.fill(declaration,
            {.text = fmt::format("{} {};", runtime_.spell(term.type()), name), .declares = {{name}}});
  out_.fill(slots[0], {fmt::format("if ({}) {{", parts[0].text)});
  out_.fill(slots[1], {assignment(name, parts[1]) + "\n} else {"});
  out_.fill(slots[2], {assignment(name, parts[2]) + "\n}"});
  return result(name, term.type());
}

Code Writer::through_variable(Term term, std::string_view hint) {
  if (term.type().holds_function()) fail_unresolved_function(term);
  const Target target{Target::Kind::Assign, declare_result(term.type(), hint)};
  term.is(Kind::If) ? branch(term, target) : deliver(term, target);
  return result(target.variable, term.type());
}

Code Writer::function_call(Term term) {
  const Routine* routine = term.is(Kind::Call) ? &unit_.routine(term.callee()) : nullptr;
  Operands operands{.terms = unit_.convention.arguments(term),
                    .by_reference = !term.type().holds_function(),
                    .may_set = true};
  if (routine == nullptr) operands.terms.insert(operands.terms.begin(), term[0]);
  if (scheduling::takes_each_index(term)) operands.size = term[0];
  operands.keeps = [&](std::size_t i) {
    return routine == nullptr ? i > 0 : routine->lambda && ownership_.is_kept(routine->lambda.binders()[i]);
  };
  Codes codes = evaluate(operands);
  const bool may_hold_on = !is_scalar(term.type()) || term.has_effect();
  if (may_hold_on && !std::ranges::all_of(operands.terms, is_scalar, &Term::type)) ++sharings_;
  Code code;
  if (routine == nullptr) {
    const Codes arguments(codes.begin() + 1, codes.end());
    code = compose(call(codes[0].at_most(Precedence::Primary), arguments).text, codes);
  } else {
    if (routine->overloaded) std::ranges::transform(codes, codes.begin(), exactly);
    if (routine->takes_position) codes.push_back(where(term));
    code = call(unit_.callee(*routine), codes);
  }
  code.is_call = true;
  code.traps |= !term.is_total();
  return code;
}

// C++ evaluates operands in any order, and after all the statements that any of them needs. So an operand
// goes into a temporary if a later one could trap before it, or take away what it reads.
Codes Writer::evaluate(const Operands& operands) {
  const Terms& terms = operands.terms;
  const std::size_t count = terms.size();
  const auto use_of = [&](std::size_t i) {
    return operands.keeps && operands.keeps(i) ? Use::Keep : Use::Borrow;
  };
  const auto is_plain_place = [&](std::size_t i) {
    const Place place = terms[i].type().holds_tensor() ? place_of(terms[i]) : Place{};
    return place.variable && !place.indexed;
  };
  // A variable that is handed over goes last, so that the others may still read it.
  SmallVector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_partition(
      order, [&](std::size_t i) { return use_of(i) == Use::Borrow || !is_plain_place(i); });

  Terms pending;
  for (const std::size_t i : order) pending.push_back(terms[i]);
  for (std::size_t i = 0; i < count; ++i) {
    const bool lent =
        use_of(i) == Use::Borrow && terms[i].type().holds_tensor() && place_of(terms[i]).variable;
    if (lent || terms[i].type().holds_function()) pending.push_back(terms[i]);
  }
  const Terms later = tails_of(unit_.program.graph, Slice<Term>(pending).subspan(count == 0 ? 0 : 1));

  const Liveness::Frame frame(liveness_);
  Codes codes(count);
  SmallVector<Listing::Slot> slots(count);
  bool may_set = false;
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t i = order[k];
    if (k > 0) liveness_.pop();
    liveness_.push(later[k]);
    codes[i] = terms[i].is(Kind::Lambda)
                   ? closure(terms[i], operands.by_reference, {}, i + 1 == count ? operands.size : Term())
                   : value(terms[i], use_of(i));
    slots[i] = out_.reserve();
    may_set |= operands.may_set && use_of(i) == Use::Keep && ownership_.may_be_set(terms[i].type());
  }
  if (may_set) release_dead_tensors();

  bool later_traps = operands.settled;
  bool later_moves = false;
  for (std::size_t k = count; k-- > 0;) {
    const std::size_t i = order[k];
    Code& code = codes[i];
    const bool overtaken = out_.has_lines_after(slots[i]);
    const bool is_safe =
        !code.variable.empty() ? code.moves || code.is_fresh : use_of(i) == Use::Borrow && is_plain_place(i);
    const bool exposed = code.reads && !is_safe && !terms[i].type().holds_function();
    const bool spills = (code.traps && (later_traps || overtaken)) ||
                        (exposed && (later_moves || overtaken)) || code.depth > deepest_expression;
    later_traps |= code.traps;
    later_moves |= code.moves && (!operands.in_place || i + 1 != count || code.variable.empty());
    if (spills) spill(code, terms[i], use_of(i), slots[i]);
  }
  return codes;
}

void Writer::spill(Code& code, Term term, Use use, Listing::Slot slot) {
  const Type type = term.type();
  const std::string name = names_.unique("t");
  const std::string spelled = declared_type(type, code);
  const bool refers = use == Use::Borrow && type.holds_tensor() && place_of(term).variable;
  const bool moves = use == Use::Keep && type.holds_tensor();
  declare(slot, moves ? spelled : fmt::format("const {}{}", spelled, refers ? "&" : ""), name, code);
  code = moves ? result(name, type) : Code{.text = name, .reads = refers || type.holds_function()};
}

Code Writer::where(Term term) {
  if (!term.position() && routine_.takes_position) return {position_parameter_};
  return {cpp_string(
      unit_.program.sources.describe(term.position() ? term.position() : routine_.lambda.position()))};
}

}  // namespace rewrite::emitter
