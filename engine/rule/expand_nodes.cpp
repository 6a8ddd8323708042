// The part of the Expander that makes calls, binders and the other nodes.
#include <ranges>

#include "front/program.hpp"
#include "front/resolver.hpp"
#include "ir/results.hpp"
#include "ir/substitute.hpp"
#include "rule/expander.hpp"

namespace rewrite {
namespace {

// A tuple made of several variables is named `a,b,c`, so that taking it apart can restore their names.
Symbol name_of_whole(Slice<Term> variables) {
  std::string joined;
  for (const Term variable : variables)
    joined += fmt::format("{}{}", joined.empty() ? "" : ",", variable.name().text());
  return Symbol(joined.empty() ? "unit" : joined);
}

// The names for the `count` parts of a variable.
std::vector<Symbol> names_of_parts(Term variable, std::size_t count) {
  std::string_view name = variable.name().text();
  const bool is_joined = static_cast<std::size_t>(std::ranges::count(name, ',')) + 1 == count;
  std::vector<Symbol> names;
  while (names.size() < count) {
    if (!is_joined) {
      names.emplace_back(
          fmt::format("{}{}", name.substr(0, name.find_last_not_of("0123456789") + 1), names.size() + 1));
      continue;
    }
    const std::string_view part = name.substr(0, name.find(','));
    name.remove_prefix(std::min(part.size() + 1, name.size()));
    names.push_back(!part.empty() && std::isalpha(static_cast<unsigned char>(part[0])) != 0 ? Symbol(part)
                                                                                            : Symbol());
  }
  return names;
}

// What to call `count` variables that take the place of these. A name may be missing.
std::vector<Symbol> inherited_names(Slice<Term> variables, std::size_t count) {
  std::vector<Symbol> names(count);
  if (variables.size() == count) {
    std::ranges::transform(variables, names.begin(), &Term::name);
    return names;
  }
  if (count == 1) return {name_of_whole(variables)};
  return variables.size() == 1 ? names_of_parts(variables[0], count) : names;
}

// Whether the operands are exactly what the function takes, in either spelling.
bool takes(const Function& callee, Slice<Term> operands) {
  const Type argument = callee.argument;
  if (operands.size() == 1 && !callee.declaration->variadic) return operands[0].type() == argument;
  return argument.is(TypeKind::Tuple) && std::ranges::equal(operands, argument.operands(), {}, &Term::type);
}

}  // namespace

Term Expander::node(const Template& part) {
  const Term source = part.source;
  const Slice<Template> parts = part.operands;
  switch (source.kind()) {
    case Kind::Literal: return graph_.literal(source.type(), source.integer(), at());
    case Kind::Dummy: return builder_.dummy(instantiate(source.type()), at());
    case Kind::Tuple: return graph_.tuple(expand_all(parts), at());
    case Kind::Get: return builder_.get(expand(parts[0]), source.component(), source[0].type().size(), at());
    case Kind::Call:
    case Kind::Stage: return call(part);
    case Kind::Apply:
    case Kind::Jump: return apply(part);
    case Kind::Lambda: {
      const Terms variables = parameters(part.binders);
      return builder_.lambda(variables, expand(parts[0]), at());
    }
    case Kind::Let: return let(part);
    case Kind::Unpack: return unpack(part);
    case Kind::If: {
      const Terms operands = expand_all(parts);
      return builder_.branch(operands[0], operands[1], operands[2], at());
    }
    case Kind::Assert: {
      const Terms operands = expand_all(parts);
      return builder_.assertion(operands[0], operands[1], at());
    }
    case Kind::Loop: return loop(part);
    case Kind::Join: return join(part);
    default: return stream(part);
  }
}

// Leaves a gap for each function that is given by name.
Terms Expander::operands_and_names(Slice<Template> parts, Builder::Names& names) {
  Terms operands;
  for_each(parts, [&](const Template& part) {
    const bool is_name = part.sort == Template::Sort::Function;
    if (is_name) names.push_back({operands.size(), name_of(part.source.body().callee()), at()});
    operands.push_back(is_name ? Term() : expand(part));
    return true;
  });
  return operands;
}

Term Expander::call(const Template& part) {
  const Function& written = part.source.callee();
  const Term upstream = upstream_;
  Builder::Names names;
  Terms operands =
      written.argument.is_generic() ? operands_and_names(part.operands, names) : expand_all(part.operands);
  Term result;
  if (part.callee != nullptr && names.empty() && takes(*part.callee, operands)) {
    result = graph_.call(*part.callee, operands, at());
  } else if (part.is(Kind::Stage)) {
    result = builder_.stage(name_of(written), operands, upstream, at(), names);
  } else {
    result = builder_.call(name_of(written), operands, at(), names);
    if (result.is(Kind::Call)) part.callee = &result.callee();
  }
  if (!is_placing_) return program_.resolver().callables().find(result) != nullptr ? consult(result) : result;
  const Term inside = after_steps(result);
  called.push_back(&inside.callee());
  for (const Builder::Name& name : names) {
    if (name.index < inside.operands().size()) called.push_back(&inside[name.index].body().callee());
  }
  return result;
}

// A function that was matched or unfolded is applied on the spot.
Term Expander::apply(const Template& part) {
  const Template& head = part.operands[0];
  const Slice<Template> rest = Slice<Template>(part.operands).subspan(1);
  if (head.sort != Template::Sort::Capture) {
    const Term function = expand(head);
    const Terms operands = expand_all(rest);
    if (!head.is(MetaOperator::Unfold) || !function.is(Kind::Lambda))
      return builder_.apply(function, operands, at());
    return builder_.inline_call(function.binders(), function.body(), operands, at());
  }

  Captured& captured = element_of(head);
  if (captured.is_function()) {
    Function& callee = captured.term.callee();
    const Terms operands = expand_all(rest);
    if (takes(callee, operands)) return graph_.call(callee, operands, at());
    const Term result = builder_.call(name_of(callee), operands, at());
    if (is_placing_ && result.is(Kind::Call)) called.push_back(&result.callee());
    return result;
  }
  const Term function = placed(captured, head.index, captured.is_body());
  const Terms operands = expand_all(rest);
  if (captured.is_body()) return builder_.inline_call(captured.holes, function, operands, at());
  if (!function.is(Kind::Lambda)) return builder_.apply(function, operands, at());
  return builder_.inline_call(function.binders(), function.body(), operands, at());
}

Term Expander::stream(const Template& part) {
  std::vector<Builder::Part> stages;
  for_each(part.operands, [&](const Template& each) {
    const Assign before(upstream_, stages.empty() ? Term() : stages.back().term);
    stages.emplace_back(expand(each));
    return true;
  });
  return builder_.stream(stages, at());
}

Term Expander::let(const Template& part) {
  const Terms values = expand_all(Slice<Template>(part.operands).first(1));
  const Slice<Term> bound = bind(part.binders[0], types_of(values), values);
  const Terms variables(bound.begin(), bound.end());
  Term body = expand(part.operands[1]);
  for (std::size_t i = values.size(); i-- > 0;) body = graph_.let(variables[i], values[i], body, at());
  return body;
}

Term Expander::unpack(const Template& part) {
  const Term tuple = expand(part.operands[0]);
  const auto sequences =
      static_cast<std::size_t>(std::ranges::count_if(part.binders, &Template::Binder::is_sequence));
  const std::size_t fixed = part.binders.size() - sequences;
  // One sequence takes what is left. Several are as long as those of the same names on the left side.
  const auto length = [&](const Template::Binder& binder) -> std::size_t {
    if (!binder.is_sequence) return 1;
    if (sequences == 1) return tuple.type().size() - fixed;
    if (binder.like < 0) fail(at(), "nothing says how many `{}` there are", binder.variable.name().text());
    return match_.binders[static_cast<std::size_t>(binder.like)].variables.size();
  };
  std::size_t total = 0;
  for (const Template::Binder& binder : part.binders) total += sequences > 1 ? length(binder) : 0;
  builder_.check_unpacking(tuple, sequences > 1 ? total : fixed, sequences == 1 ? 1 : 0);
  Terms variables;
  for (const Template::Binder& binder : part.binders) {
    const std::size_t count = length(binder);
    const Slice<Term> bound =
        bind(binder, tuple.type().operands().subspan(variables.size(), count), Terms(count, tuple));
    variables.insert(variables.end(), bound.begin(), bound.end());
  }
  return graph_.unpack(variables, tuple, expand(part.operands[1]), at());
}

Term Expander::loop(const Template& part) {
  std::vector<Terms> groups;
  for (const Template& each : std::span(part.operands).first(part.operands.size() - 1))
    groups.push_back(expand_all({&each, 1}));
  std::vector<Builder::Part> initial;
  Terms variables;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    initial.insert(initial.end(), groups[i].begin(), groups[i].end());
    const Slice<Term> bound = bind(part.binders[i + 1], types_of(groups[i]));
    variables.insert(variables.end(), bound.begin(), bound.end());
  }
  const Term label = bind(part.binders[0], {Type::make(TypeKind::Label, types_of(variables))})[0];
  const Term body = expand(part.operands.back());
  const Type written = instantiate(part.source.type());
  const bool needs_type = body.type().is(TypeKind::Never) && !written.is_generic();
  return builder_.loop(label, variables, initial, body, needs_type ? written : Type(), at());
}

Term Expander::join(const Template& part) {
  const Terms variables = parameters(Slice<Template::Binder>(part.binders).subspan(1));
  const Term handler = expand(part.operands[0]);
  const Term label = bind(part.binders[0], {Type::make(TypeKind::Label, types_of(variables))})[0];
  return builder_.join(label, variables, handler, expand(part.operands[1]), at());
}

Terms Expander::parameters(Slice<Template::Binder> binders) {
  Terms variables;
  for (const Template::Binder& binder : binders) {
    const Type written = binder.variable.type();
    const Type all =
        instantiate(Type::tuple({binder.is_sequence ? Type::make(TypeKind::Repeat, {written}) : written}));
    if (all.is_generic())
      fail(binder.variable.position(), "nothing says what {} is here", to_string(written));
    const Slice<Term> bound = bind(binder, all.operands());
    variables.insert(variables.end(), bound.begin(), bound.end());
  }
  return variables;
}

// The variables take their names from those that the left side's binder of the same name matched. If they
// can, they are those variables, so that the body which uses them is not copied.
Slice<Term> Expander::bind(const Template::Binder& binder, Slice<Type> types, Slice<Term> values) {
  locals_.resize(std::max(locals_.size(), static_cast<std::size_t>(match_.rule->locals)));
  Terms& variables = locals_[static_cast<std::size_t>(binder.index)];
  std::vector<Symbol> names;
  if (binder.like >= 0 && is_placing_) {
    Match::Binder& like = match_.binders[static_cast<std::size_t>(binder.like)];
    if (like.reusable && !like.packed && std::ranges::equal(like.variables, types, {}, &Term::type)) {
      like.reusable = false;
      variables.assign(like.variables.begin(), like.variables.end());
      return variables;
    }
    names = inherited_names(like.variables, types.size());
  }

  variables.clear();
  for (std::size_t i = 0; i < types.size(); ++i) {
    const Symbol name = i < names.size() && names[i] ? names[i] : binder.variable.name();
    variables.push_back(values.empty() ? graph_.variable(name, types[i], at())
                                       : graph_.variable_for(values[i], name, types[i], at()));
  }
  return variables;
}

}  // namespace rewrite
