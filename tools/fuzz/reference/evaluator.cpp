#include "evaluator.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "library.hpp"

namespace rewrite::reference {
namespace {

using Kind = Datum::Kind;

// The exits of a stage's step. Loops have the labels above 0.
enum Exit : std::int8_t { Yield = -1, Skip = -2, Last = -3, Done = -4 };

std::string_view name_of(const Form& form) { return form.text.text(); }

Datum jump(std::int64_t label, const Datum& argument) {
  return {.kind = Kind::Jump, .whole = label, .shared_items = std::make_shared<Data>(Data{argument})};
}

Datum label_for(std::int64_t label) {
  return function([label](const Datum& argument) { return jump(label, argument); });
}

void bind_each(Forms variables, const Data& values, Scope& scope) {
  for (std::size_t i = 0; i < variables.size(); ++i) scope.bind(name_of(variables[i][0]), values.at(i));
}

bool is_pattern(const Form& form) {
  return form.is_name() || (form.is_list() && std::ranges::all_of(form.items, &Form::is_name));
}

bool is_stage(const Form& declaration) { return !declaration[0].is("def") && !declaration[0].is("edef"); }
bool takes_input(const Form& declaration) { return is_stage(declaration) && !declaration[0].is("producer"); }

// The parameters, and then the body.
Forms meaning_of(const Form& declaration) {
  if (!declaration[0].is("edef")) return declaration.items.subspan(3);
  const auto option =
      std::ranges::find_if(declaration.items, [](const Form& item) { return item.is(":means"); });
  if (option == declaration.items.end())
    throw std::runtime_error(to_string(declaration[1]) + " has no meaning");
  return option[1].items.subspan(1);
}

// A stage's input is its last operand, and its parameter stands for an element.
int bind_argument(const Form& declaration, const Datum& argument, Scope& scope, Datum& input) {
  const Forms parameters = parameters_in(meaning_of(declaration)[0]);
  if (!takes_input(declaration)) return scope.bind_parameters(parameters, argument);
  Data operands = spread(argument, parameters.size() + 1);
  if (operands.empty() || !operands.back().is(Kind::Tensor)) return -1;
  input = operands.back();
  operands.pop_back();
  if (scope.bind_parameters(parameters_in(declaration[4]), *input.element) < 0) return -1;
  return scope.bind_parameters(parameters, argument_of(operands));
}

}  // namespace

Datum Evaluator::call(std::string_view name, const Datum& argument) {
  const Form* chosen = nullptr;
  Scope scope;
  Datum input;
  int best = -1;
  for (auto [entry, end] = declarations_.equal_range(name); entry != end; ++entry) {
    Scope tried;
    if (const int fit = bind_argument(*entry->second, argument, tried, input); fit > best)
      std::tie(chosen, scope, best) = std::tuple(entry->second, tried, fit);
  }
  if (chosen == nullptr && builtin(name) == nullptr)
    throw std::runtime_error("unknown function " + std::string(name));
  if (chosen == nullptr) return call_builtin(run_, name, {argument});
  if (is_stage(*chosen)) return run_stage(*chosen, scope, input);
  if (run_.is_probing()) return scope.blank_of(chosen->items.subspan(2, 1));
  if (name == run_.options.counted) ++run_.outcome.counted_calls;
  return evaluate(meaning_of(*chosen)[1], scope);
}

Evaluator::Special Evaluator::special_form(std::string_view name) {
  static const std::map<std::string_view, Special> forms{
      {"if", &Evaluator::if_form},         {"cond", &Evaluator::cond_form},
      {"assert", &Evaluator::assert_form}, {"let", &Evaluator::let_form},
      {"lam", &Evaluator::lam_form},       {"tuple", &Evaluator::tuple_form},
      {"$dummy", &Evaluator::type_form},   {"missing", &Evaluator::type_form},
      {"loop", &Evaluator::loop_form},     {"while", &Evaluator::while_form},
      {"recur", &Evaluator::jump_form},    {"break", &Evaluator::jump_form},
      {"~>", &Evaluator::thread_form},     {"Vec_init", &Evaluator::vector_form},
      {"append", &Evaluator::vector_form}, {"constVec", &Evaluator::vector_form}};
  const auto found = forms.find(name);
  return found == forms.end() ? nullptr : found->second;
}

bool Evaluator::names_function(const Form& head, const Scope& scope) const {
  if (!head.is_name()) return false;
  const std::string_view name = name_of(head);
  return scope.find(name, true) != nullptr || declarations_.contains(name) || builtin(name) != nullptr ||
         special_form(name) != nullptr || name.starts_with("get$");
}

Datum Evaluator::evaluate(const Form& form, const Scope& scope) {
  run_.spend();
  if (form.kind == Form::Kind::Integer) return integer(form.bits);
  if (form.kind == Form::Kind::Float) return run_.rounded(std::bit_cast<double>(form.bits));
  if (form.kind == Form::Kind::String) return string(std::string(name_of(form)));
  if (form.is("true") || form.is("false")) return boolean(form.is("true"));
  if (form.is_name()) {
    const Datum* variable = scope.find(name_of(form));
    return variable != nullptr ? *variable : function_at(form, scope);
  }
  if (!form.is_list() || form.size() == 0) throw std::runtime_error("unknown form " + to_string(form));
  if (const Special special = form[0].is_name() ? special_form(name_of(form[0])) : nullptr)
    return (this->*special)(form, scope);
  const Datum callee = function_at(form[0], scope);
  return (*callee.call)(argument_of(evaluate_all(form.items.subspan(1), scope)));
}

Data Evaluator::evaluate_all(Forms forms, const Scope& scope) {
  Data values;
  for (const Form& form : forms) values.push_back(evaluate(form, scope));
  return values;
}

Datum Evaluator::function_at(const Form& head, const Scope& scope) {
  if (!head.is_name()) return evaluate(head, scope);
  const std::string_view name = name_of(head);
  if (const Datum* variable = scope.find(name, true)) return *variable;
  if (name.starts_with("get$"))
    return function(
        [name](const Datum& whole) { return whole[std::stoul(std::string(name.substr(4))) - 1]; });
  return function([this, name](const Datum& argument) { return call(name, argument); });
}

Datum Evaluator::choose(const Datum& condition, const Run::Computation& then,
                        const Run::Computation& otherwise) {
  if (run_.is_probing()) {
    const Datum first = then();
    return first.is(Kind::Jump) ? otherwise() : first;
  }
  if (!condition.is(Kind::Optional)) return condition.whole != 0 ? then() : otherwise();
  if (!condition.items().empty()) return choose(condition[0], then, otherwise);
  Datum result = run_.probe([&] { return choose(condition, then, otherwise); });
  if (result.is(Kind::Jump)) throw std::runtime_error("a missing condition chooses between jumps");
  return result;
}

Datum Evaluator::if_form(const Form& form, const Scope& scope) {
  return choose(
      evaluate(form[1], scope), [&] { return evaluate(form[2], scope); },
      [&] { return evaluate(form[3], scope); });
}

Datum Evaluator::cond_form(const Form& form, const Scope& scope) {
  return first_clause(form.items.subspan(1), scope);
}

Datum Evaluator::first_clause(Forms clauses, const Scope& scope) {
  const auto then = [&] { return evaluate(clauses[0][1], scope); };
  if (clauses.size() == 1) return then();
  return choose(evaluate(clauses[0][0], scope), then,
                [&] { return first_clause(clauses.subspan(1), scope); });
}

Datum Evaluator::assert_form(const Form& form, const Scope& scope) {
  run_.check_assertion(evaluate(form[1], scope).whole != 0);
  return evaluate(form[2], scope);
}

Datum Evaluator::let_form(const Form& form, const Scope& scope) {
  const Form& head = form[1];
  const auto is_binding = [](const Form& item) {
    return item.is_list() && item.size() == 2 && is_pattern(item[0]);
  };
  const bool is_several = std::ranges::all_of(head.items, is_binding) &&
                          !(head.size() == 2 && is_pattern(head[0]) && names_function(head[1][0], scope));
  Scope inner = scope;
  for (const Form& binding : is_several ? head.items : Forms(&head, 1)) {
    const Datum value = evaluate(binding[1], inner);
    if (binding[0].is_name()) inner.bind(name_of(binding[0]), value);
    for (std::size_t i = 0; i < binding[0].size(); ++i) inner.bind(name_of(binding[0][i]), value[i]);
  }
  return evaluate(form[2], inner);
}

Datum Evaluator::lam_form(const Form& form, const Scope& scope) {
  return function([this, &form, scope](const Datum& argument) {
    Scope inner = scope;
    if (inner.bind_parameters(parameters_in(form[1]), argument) < 0)
      throw std::runtime_error("the argument does not fit " + to_string(form[1]));
    return evaluate(form[2], inner);
  });
}

Datum Evaluator::tuple_form(const Form& form, const Scope& scope) {
  return tuple(evaluate_all(form.items.subspan(1), scope));
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it stands in the table of forms
Datum Evaluator::type_form(const Form& form, const Scope& scope) {
  const Datum type = scope.blank_of(form.items.subspan(1));
  return form[0].is("missing") ? missing(type) : type;
}

Datum Evaluator::repeat(Forms variables, const Scope& scope, std::int64_t label,
                        const std::function<Datum(const Scope&)>& body) {
  Data values;
  for (const Form& variable : variables) values.push_back(evaluate(variable[1], scope));
  for (;;) {
    Scope inner = scope;
    bind_each(variables, values, inner);
    Datum result = body(inner);
    if (!result.is(Kind::Jump) || result.whole != label || run_.is_probing()) return result;
    values = spread(result[0], variables.size());
  }
}

Datum Evaluator::loop_form(const Form& form, const Scope& scope) {
  const std::int64_t label = ++labels_;
  return repeat(form[2].items, scope, label, [&](Scope inner) {
    inner.bind(name_of(form[1]), label_for(label));
    return evaluate(form[3], inner);
  });
}

Datum Evaluator::while_form(const Form& form, const Scope& scope) {
  const std::int64_t label = ++labels_;
  return repeat(form[1].items, scope, label, [&](const Scope& inner) {
    const auto again = [&] {
      Data next;
      for (const Form& variable : form[1].items) next.push_back(evaluate(variable[2], inner));
      return jump(label, argument_of(next));
    };
    return choose(evaluate(form[2], inner), again, [&] { return evaluate(form[3], inner); });
  });
}

Datum Evaluator::jump_form(const Form& form, const Scope& scope) {
  const Datum argument = argument_of(evaluate_all(form.items.subspan(2), scope));
  return form[0].is("break") ? argument : (*function_at(form[1], scope).call)(argument);
}

// Each step's own operands stand to the left of all that comes before it.
Datum Evaluator::thread_form(const Form& form, const Scope& scope) {
  std::vector<Data> operands(form.size());
  for (std::size_t i = form.size(); i-- > 2;) {
    if (form[i].is_list()) operands[i] = evaluate_all(form[i].items.subspan(1), scope);
  }
  Datum value = evaluate(form[1], scope);
  for (std::size_t i = 2; i < form.size(); ++i) {
    operands[i].push_back(value);
    value = (*function_at(form[i].is_list() ? form[i][0] : form[i], scope).call)(argument_of(operands[i]));
  }
  return value;
}

// The calls whose operands count as written, or are elements.
Datum Evaluator::vector_form(const Form& form, const Scope& scope) {
  Data operands;
  for (const Form& operand : form.items.subspan(1)) {
    const auto compute = [&] { return evaluate(operand, scope); };
    const bool is_element = form[0].is("Vec_init") || (form[0].is("constVec") && !operands.empty());
    operands.push_back(is_element ? run_.element(compute) : compute());
  }
  return call(name_of(form[0]), form[0].is("constVec") ? argument_of(operands) : tuple(operands));
}

Datum Evaluator::run_stage(const Form& stage, const Scope& scope, const Datum& input) {
  Datum type = scope.blank_of(stage.items.subspan(2, 1));
  Data output;
  if (stage[0].is("consumer")) return run_.is_probing() ? type : run_steps(stage, scope, input, output);
  try {
    if (!run_.is_probing()) run_steps(stage, scope, input, output);
  } catch (const Stop& stop) {
    const int variant = run_.excuse(stop);
    output.insert(output.end(), variant, made_up(type, variant));
  }
  return vector(output, type);
}

// Gives a consumer's result.
Datum Evaluator::run_steps(const Form& stage, Scope scope, const Datum& input, Data& output) {
  Forms rest = stage.items.subspan(takes_input(stage) ? 5 : 4);
  const Forms variables = rest[0].starts_with("state") ? rest[0].items.subspan(1) : Forms();
  if (rest[0].starts_with("state")) rest = rest.subspan(1);
  for (const Form& variable : variables) scope.bind(name_of(variable[0]), evaluate(variable[1], scope));
  for (const auto& [name, exit] : {std::pair("yield", Yield), {"skip", Skip}, {"last", Last}, {"done", Done}})
    scope.bind(name, label_for(exit));

  for (std::size_t i = 0;; ++i) {
    const bool is_final = takes_input(stage) && i == input.items().size();
    if (is_final && rest.size() == 1) return {};
    Scope inner = scope;
    if (takes_input(stage) && !is_final) inner.bind_parameters(parameters_in(stage[4]), input[i]);
    Datum exit = evaluate(rest[is_final ? 1 : 0], inner);
    if (!exit.is(Kind::Jump)) return exit;
    if (exit.whole == Last) output.push_back(exit[0]);
    if (exit.whole == Last || exit.whole == Done) return exit[0];
    Data state = spread(exit[0], variables.size() + (exit.whole == Yield ? 1 : 0));
    if (exit.whole == Yield) {
      output.push_back(state.front());
      state.erase(state.begin());
    }
    bind_each(variables, state, scope);
  }
}

}  // namespace rewrite::reference
