// Parameters, lets and closures: where C++ variables come from, and when they give up their tensors.
#include <ranges>

#include "emit/writer.hpp"

namespace rewrite::emitter {

std::string heading(Unit& unit, const Routine& routine) {
  const std::string_view specifiers = routine.kind == Routine::Kind::External ? ""
                                      : routine.is_part                       ? "[[gnu::noinline]] inline "
                                                                              : "inline ";
  return fmt::format("{}{} {}", specifiers, unit.runtime.spell(routine.function->result), routine.name);
}

void fail_unresolved_function(Term term) {
  fail(term.position(), "which function this is depends on the run, so it cannot be written as C++");
}

Writer::Writer(Unit& unit, const Routine& routine)
    : unit_(unit),
      routine_(routine),
      ownership_(unit.ownership()),
      runtime_(unit.runtime),
      names_(&unit.names),
      flow_(routine.lambda),
      ranges_(flow_, unit.convention) {}

std::string Writer::definition() && {
  Listing::Line head{heading(unit_, routine_) + "("};
  add_parameters(head, routine_.lambda, [&](std::size_t i) { return unit_.parameter_type(routine_, i); });
  if (routine_.takes_position) {
    position_parameter_ = names_.unique("where");
    if (!head.declares.empty()) head.text += ", ";
    head.declares.push_back({position_parameter_, head.text.size()});
    head.text += "const char* " + position_parameter_;
  }
  head.text += ") {";
  out_.add(std::move(head));
  deliver(routine_.lambda.body(), {});
  out_.add("}");
  return std::move(out_).render();
}

Writer::Block::Block(Writer& writer)
    : writer_(writer),
      outer_(std::exchange(writer.block_, writer.open_blocks_.size())),
      names_(writer.names_.mark()),
      holders_(writer.holders_.size()),
      ranges_(writer.ranges_.mark()) {
  writer.open_blocks_.push_back(true);
}

Writer::Block::~Block() {
  writer_.open_blocks_[std::exchange(writer_.block_, outer_)] = false;
  writer_.names_.release(names_);
  writer_.holders_.resize(holders_);
  writer_.ranges_.restore(ranges_);
}

std::string Writer::name_for(Term variable) { return names_.scoped(readable_name(variable.name().text())); }

void Writer::introduce(Term variable, std::string name, bool owns) {
  owns = owns && variable.type().holds_tensor() && !variable.type().holds_function();
  locals_[variable.id()] = {variable, std::move(name), owns, liveness_.depth()};
  if (owns && ownership_.may_be_set(variable.type())) holders_.push_back(variable);
}

void Writer::declare(Listing::Slot slot, std::string_view type, const std::string& name, const Code& value) {
  out_.fill(slot, {.text = fmt::format("{} {} = {};", type, name, value.text),
                   .declares = {{name}},
                   .removable = !value.traps});
}

// `auto` if the value spells the type out already.
std::string Writer::declared_type(Type type, const Code& value) {
  std::string spelled = runtime_.spell(type);
  return value.text.starts_with(spelled + "{") && value.text.ends_with('}') ? "auto" : spelled;
}

std::string Writer::declare_result(Type type, std::string_view hint) {
  const std::string name = names_.unique(readable_name(hint.empty() ? "t" : hint));
  out_.add({.text = fmt::format("{} {};", runtime_.spell(type), name), .declares = {{name}}});
  return name;
}

Code Writer::result(std::string name, Type type) {
  const bool moves = type.holds_tensor() && !type.holds_function();
  return {.text = moves ? fmt::format("std::move({})", name) : name,
          .is_fresh = true,
          .variable = std::move(name)};
}

void Writer::bind(Term let) {
  const Term variable = let.binders()[0];
  const Term bound = let[0];
  const Type type = variable.type();
  const std::string_view hint = variable.name().text();
  const Place source = place_of(bound);
  // Nothing here can update what the caller has only lent, so a reference to it is never in the way.
  const bool is_lent = source.variable && local(source.variable).is_lent;
  const bool must_own = !is_lent && (ownership_.is_kept(variable) || ownership_.may_be_set(type));
  const bool refers = source.variable && type.holds_tensor() && !must_own;
  Code code;
  {
    const Liveness::Frame frame(liveness_);
    liveness_.push(let[1]);
    if (!let.uses_of_own().any) {
      if (!bound.is_total()) deliver(bound, {Target::Kind::Discard});
      return;
    }
    code = bound.is(Kind::Lambda) ? closure(bound, !let.type().holds_function(), hint)
           : is_build(bound)      ? build(bound, hint, !must_own)
                                  : value(bound, refers ? Use::Borrow : Use::Keep, hint);
  }
  if (code.is_fresh) {
    introduce(variable, code.variable, must_own);
  } else {
    introduce(variable, name_for(variable), must_own);
    const std::string spelled = refers ? runtime_.spell(type) : declared_type(type, code);
    declare(out_.reserve(),
            local(variable).owns ? spelled : fmt::format("const {}{}", spelled, refers ? "&" : ""),
            local(variable).name, code);
  }
  local(variable).is_lent = refers && is_lent;
  if (refers) liveness_.lend(source, variable);
  lend_captures(bound, variable);
  ranges_.define(variable, bound);
}

void Writer::lend_captures(Term value, Term borrower) {
  if (!borrower.type().holds_function()) return;
  value.free_variables().any_of([&](VariableId id) {
    if (locals_.contains(id)) liveness_.lend({locals_.at(id).variable}, borrower);
    return false;
  });
}

// A Variable or a Get.
Code Writer::place(Term term, Use use) {
  const Place whole = place_of(term);
  Code code;
  if (term.is(Kind::Variable)) {
    code = {.text = local(term).name, .reads = term.type().holds_tensor() || term.type().holds_function()};
  } else if (term[0].primitive() == Primitive::Size) {
    code = size(value(term[0][0]), term[0][0].type(), term.component());
  } else {
    const Code tuple = value(term[0], whole.variable ? Use::Borrow : use);
    code = compose(fmt::format("{}._{}", tuple.at_most(Precedence::Primary), term.component() + 1), {tuple});
  }
  if (use == Use::Borrow || !whole.variable || whole.indexed || !term.type().holds_tensor()) return code;

  Local& source = local(whole.variable);
  if (!source.owns || liveness_.is_live(whole, source.since)) {
    ++sharings_;
    return code;
  }
  if (whole.path.empty()) {
    source.emptied_in = block_;
    code.variable = code.text;
  }
  code.text = fmt::format("std::move({})", code.text);
  code.moves = true;
  return code;
}

void Writer::release_dead_tensors() {
  constexpr std::size_t most_recent = 256;
  for (const Term variable : holders_ | std::views::reverse | std::views::take(most_recent)) {
    Local& holder = local(variable);
    if (open_blocks_[holder.emptied_in] || liveness_.is_live({variable}, holder.since)) continue;
    holder.emptied_in = block_;
    out_.add(holder.name + " = {};");
  }
}

void Writer::add_parameters(Listing::Line& head, Term lambda,
                            const std::function<std::string(std::size_t)>& type_of) {
  for (std::size_t i = 0; i < lambda.binders().size(); ++i) {
    const Term parameter = lambda.binders()[i];
    introduce(parameter, name_for(parameter), ownership_.is_kept(parameter));
    local(parameter).is_lent = !ownership_.is_kept(parameter) && !parameter.type().holds_function();
    if (i > 0) head.text += ", ";
    head.declares.push_back({local(parameter).name, head.text.size()});
    head.text += fmt::format("{} {}", type_of(i), local(parameter).name);
  }
}

Code Writer::closure(Term lambda, bool by_reference, std::string_view hint, Term size) {
  const std::string name = names_.unique(readable_name(hint.empty() ? "f" : hint));
  const auto parameters = lambda.binders();
  ++sharings_;
  const Block block(*this);
  const Liveness::Frame frame(liveness_);
  liveness_.push_barrier();
  Listing::Line head{fmt::format("const auto {} = [{}](", name, by_reference ? "&" : "="), {{name}}};
  add_parameters(head, lambda, [&](std::size_t i) {
    return unit_.parameter_type(parameters[i].type(), ownership_.is_kept(parameters[i]));
  });
  head.text += fmt::format(") -> {} {{", runtime_.spell(lambda.body().type()));
  out_.add(std::move(head));
  for (std::size_t d = 0; size && d < parameters.size(); ++d) {
    ranges_.assume_index(parameters[d], parameters.size() == 1 ? size : unit_.program.graph.get(size, d));
  }
  const auto outer_buffers = std::exchange(buffers_, std::nullopt);
  deliver(lambda.body(), {});
  buffers_ = outer_buffers;
  out_.add("};");
  return {.text = name, .reads = true, .is_fresh = true, .variable = name};
}

}  // namespace rewrite::emitter
