#include <algorithm>
#include <ranges>

#include "editor/analysis.hpp"
#include "front/resolver.hpp"
#include "ir/substitute.hpp"
#include "print/printer.hpp"
#include "syntax/literal.hpp"

namespace rewrite::editor {
namespace {

constexpr std::size_t most_nodes_shown = 20'000;

// Counts the firings of each rule, for each phase and function, in the order of the first.
class FiringLog : public PhaseObserver {
 public:
  explicit FiringLog(const Function& subject) : subject_(subject) {}

  void entering(const Step& step, const Function* function) override {
    const bool is_callee = function != nullptr && function != &subject_;
    visits_.push_back(
        {is_callee ? fmt::format("{}, in {}", step.phase.name, function->name.text()) : step.phase.name});
  }
  void fired(const Rule& rule, Term /*before*/, Term /*after*/) override { fired_often(rule, 1); }
  void fired_often(const Rule& rule, std::int64_t count) override {
    if (count == 0 || visits_.empty()) return;
    auto& firings = visits_.back().firings;
    auto found = std::ranges::find(firings, &rule, &Firings::rule);
    if (found == firings.end()) found = firings.insert(found, {&rule});
    found->count += count;
  }

  std::string as_comments(const Sources& sources) const {
    std::string text;
    for (const auto& [heading, firings] : visits_) {
      if (!firings.empty()) text += fmt::format("; {}\n", heading);
      for (const auto& [rule, count] : firings) {
        const Location location = sources.locate(rule->position);
        text += fmt::format(";   {}{}  {}:{}\n", string_literal(rule->name.text()),
                            count > 1 ? fmt::format(" x{}", count) : "",
                            Path(location.file).filename().string(), location.line);
      }
    }
    return text.empty() ? "; No rule fired.\n" : text;
  }

 private:
  struct Firings {
    const Rule* rule;
    std::int64_t count = 0;
  };
  struct Visit {
    std::string heading;
    std::vector<Firings> firings;
  };

  const Function& subject_;
  std::vector<Visit> visits_;
};

// Whether it is a term of a program, and not a pattern or the text of a polymorphic def.
bool is_concrete(Term term) {
  return !term.type().is_generic() && !term.is(Kind::Meta) && !term.is(Kind::Repeat) &&
         std::ranges::all_of(term.operands(), is_concrete) &&
         std::ranges::all_of(term.binders(), is_concrete);
}

// The expression as a function of the variables that it uses; null if it cannot stand alone.
Term closed(Analysis& analysis, const Mentions::Expression& expression) {
  const Term term = expression.term;
  if (!term || term.is_atom() || term.jumps() || term.type().is_stage() || !is_concrete(term)) return {};
  Terms parameters;
  for (int index = expression.scope; index >= 0;) {
    const Mentions::Local& local = analysis.mentions.locals[static_cast<std::size_t>(index)];
    for (const Term variable : std::views::reverse(local.binding.terms)) {
      if (variable && variable.is(Kind::Variable) && term.uses(variable).any &&
          std::ranges::count(parameters, variable) == 0)
        parameters.push_back(variable);
    }
    index = local.outer;
  }
  std::ranges::reverse(parameters);
  return copy(analysis.program.graph, analysis.program.graph.lambda(parameters, term));
}

std::string optimise_lambda(Analysis& analysis, Term lambda) {
  Program& program = analysis.program;
  const Declaration declaration{.position = lambda.body().position(),
                                .name = Symbol("(expression)"),
                                .argument = lambda.type()[0],
                                .result = lambda.body().type()};
  Function& function = program.resolver().add(declaration, lambda);
  if (auto problems = program.resolver().complete(); !problems.empty()) throw Error(std::move(problems));
  FiringLog log(function);
  analysis.session.observers.add(log);
  analysis.session.optimise({&function}, Goal::Print);
  return fmt::format("{}\n\n{}", to_pretty_string(function.body.body(), most_nodes_shown),
                     log.as_comments(program.sources));
}

}  // namespace

Remark optimised(const Workspace& workspace, const Path& file, Point begin, Point end) {
  Analysis analysis(workspace, file);
  if (!analysis.errors.empty()) fail({}, "the program has an error: {}", analysis.errors[0].message);
  const Text& text = analysis.text();
  const Position first = text.position_of(begin);
  std::vector<const Form*> candidates = analysis.forms_around(first);
  if (const Position last = text.position_of(end); first < last) {
    const std::vector<const Form*> around_last = analysis.forms_around({last.offset - 1});
    candidates.erase(std::ranges::mismatch(candidates, around_last).in1, candidates.end());
  }
  // The head of a def stands for its body, and that of a rule or a test for its left side.
  if (const Form* top = candidates.empty() ? nullptr : analysis.top_at(first)->form;
      top != nullptr && top->size() >= 5)
    candidates.insert(candidates.begin(), &(*top)[top->starts_with("def") ? 4 : 3]);
  for (const Form* form : std::views::reverse(candidates)) {
    for (const Mentions::Expression* expression : analysis.elaborations_of(*form)) {
      if (const Term lambda = closed(analysis, *expression))
        return {text.span_of(*form), optimise_lambda(analysis, lambda)};
    }
  }
  fail({}, "there is no expression of a known type here to optimise");
}

}  // namespace rewrite::editor
