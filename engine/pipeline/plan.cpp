#include "pipeline/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "front/facts.hpp"
#include "pipeline/rule_names.hpp"

namespace rewrite {
namespace {

void check_disabled(const Program& program, const PlanRequest& request) {
  if (request.disabled.empty()) return;
  std::vector<std::string_view> names;
  names.reserve(program.rules.size());
  for (const Rule& rule : program.rules) names.push_back(rule.name.text());
  for (const std::string& name : request.disabled) {
    if (std::ranges::find(names, name) == names.end()) {
      fail({}, "--disable: there is no rule named `{}`{}", name, suggest(name, names));
    }
  }
}

void check_enabled(const Program& program, const std::string& name) {
  const Rule* exact = nullptr;
  std::vector<std::string> names;
  for (const Rule& rule : program.rules) {
    if (is_named(rule, name)) {
      if (rule.fast_math) return;
      exact = &rule;
    }
    if (!rule.fast_math) continue;
    names.emplace_back(rule.name.text());
    names.push_back(std::filesystem::path(rule.file->name).filename());
  }
  if (exact == nullptr) {
    fail({}, "--enable: no rule or loaded file of rules is named `{}`{}", name,
         suggest(name, {names.begin(), names.end()}));
  }
  fail({}, "--enable: `{}` {} `:fast-math` rule, so there is nothing to turn on", name,
       exact->name == name ? "is not a" : "has no");
}

void check_until(const Pipeline& pipeline, const std::string& until) {
  if (until.empty() || until == derive_phase || until == own_rules_phase || pipeline.find(until) != nullptr)
    return;
  std::vector<std::string_view> names{derive_phase, own_rules_phase};
  for (const Phase& phase : pipeline.phases) names.push_back(phase.name);
  fail({}, "--until: there is no phase named `{}`; the phases are: {}", until, fmt::join(names, ", "));
}

class Planner {
 public:
  Planner(const Program& program, const Pipeline& pipeline, const PlanRequest& request)
      : program_(program), pipeline_(pipeline), request_(request) {}

  Plan plan() {
    const bool only_derives = request_.until == derive_phase && pipeline_.find(derive_phase) == nullptr;
    if (request_.optimise && !only_derives) {
      add_own_rules();
      if (request_.until != own_rules_phase) add_pipeline();
    }
    const bool prints = request_.goal == Goal::Print;
    if (prints && request_.converts_arguments) add_named(one_argument_phase, false);
    if (request_.goal == Goal::Compile || request_.until == lower_phase) add_named(lower_phase, true);
    if (prints) add_many_argument_phases();
    if (request_.optimise && !plan_.steps.empty()) plan_.steps.back().phase.schedule = true;
    return std::move(plan_);
  }

 private:
  void add_own_rules() {
    const std::vector<const Rule*> rules = rules_of(program_, request_.own_files, request_);
    const bool are_facts_read = std::ranges::any_of(
        rules, [](const Rule* rule) { return !rule->fact && !fact_reads(*rule).empty(); });
    for (const Rule* rule : rules) {
      if (rule->purpose != Rule::Purpose::Rewrite) {
        if (!rule->fact || are_facts_read) keep_own_functions(rule->left);
        continue;
      }
      for (const Term side : {rule->left, rule->right}) {
        for (const Function* function : callees(side)) plan_.kept.insert(function->name);
      }
    }
    if (!rules.empty()) add({.name = std::string(own_rules_phase)}, true);
  }

  // For the pattern of an `infer` or a `cost` to find. The library's are better left free to fuse.
  void keep_own_functions(Term pattern) {
    for (const Function* function : callees(pattern)) {
      if (program_.declared.overloads.declared_by_user(function->name)) plan_.kept.insert(function->name);
    }
  }

  void add_pipeline() {
    for (const Phase& phase : pipeline_.phases) {
      if (phase.name == lower_phase) {
        if (request_.goal == Goal::Print && request_.until.empty()) return;
        is_lowered_ = true;
      }
      if (runs(phase)) add(phase, !is_lowered_);
      if (phase.name == request_.until) return;
    }
  }

  bool runs(const Phase& phase) const {
    Modes modes = request_.modes;
    const Phase* last = pipeline_.find(request_.until);
    modes.native |= last != nullptr && last->when.native;
    if (phase.when.fast_math && !modes.fast_math && !request_.enabled.empty())
      modes.fast_math = std::ranges::any_of(rules_of(program_, phase.files, request_), &Rule::fast_math);
    return modes.includes(phase.when);
  }

  void add_named(std::string_view name, bool lowers) {
    if (has_step([&](const Phase& phase) { return phase.name == name; })) return;
    // Where the pipeline has converted to many arguments already, going back to one would undo it.
    if (!lowers && has_many_argument_step()) return;
    const Phase* phase = pipeline_.find(name);
    if (phase == nullptr) phase = request_.default_pipeline().find(name);
    if (phase == nullptr)
      fail({}, "{} has no phase named `{}`, which this command needs", pipeline_.file, name);
    is_lowered_ = is_lowered_ || lowers;
    add(*phase, false);
  }

  // These stand after `lower` in a pipeline, but a program is easier to read with them.
  void add_many_argument_phases() {
    const bool by_default = request_.optimise && request_.until.empty();
    if (!by_default && !request_.converts_arguments) return;
    const bool borrows =
        request_.converts_arguments &&
        std::ranges::none_of(pipeline_.phases, [](const Phase& phase) { return phase.when.many_args; });
    for (Phase phase : (borrows ? request_.default_pipeline() : pipeline_).phases) {
      if (!phase.when.many_args || !runs(phase)) continue;
      if (has_step([&](const Phase& planned) { return planned.position == phase.position; })) continue;
      if (!is_lowered_) phase.legal.reset();
      add(phase, false);
    }
  }

  void add(const Phase& phase, bool with_own_rules) {
    std::vector<const SourceFile*> files = phase.files;
    if (with_own_rules) files.insert(files.begin(), request_.own_files.begin(), request_.own_files.end());
    Step step{phase, rules_of(program_, files, request_), is_lowered_};
    if (phase.strategy == Phase::Strategy::Rewrite) {
      std::erase_if(step.rules,
                    [](const Rule* rule) { return rule->purpose == Rule::Purpose::Cost || rule->saturates; });
    }
    for (const std::string& name : phase.excepted)
      std::erase_if(step.rules, [&](const Rule* rule) { return rule->name == name; });
    step.phase.schedule = phase.schedule && request_.optimise;
    plan_.steps.push_back(std::move(step));
  }

  bool has_step(const std::function<bool(const Phase&)>& test) const {
    return std::ranges::any_of(plan_.steps, test, &Step::phase);
  }
  bool has_many_argument_step() const {
    return has_step([](const Phase& phase) { return phase.when.many_args; });
  }

  const Program& program_;
  const Pipeline& pipeline_;
  const PlanRequest& request_;
  Plan plan_;
  bool is_lowered_ = false;
};

}  // namespace

bool PlanRequest::enables(const Rule& rule) const {
  const auto names_it = [&](const std::string& name) { return is_named(rule, name); };
  return modes.fast_math || (rule.fast_math && std::ranges::any_of(enabled, names_it));
}

std::vector<const Rule*> rules_of(const Program& program, Slice<const SourceFile*> files,
                                  const PlanRequest& request) {
  check_disabled(program, request);
  for (const std::string& name : request.enabled) check_enabled(program, name);
  Map<const SourceFile*, std::size_t> rank;
  for (const SourceFile* file : files) {
    for (const SourceFile* each : program.with_imports(*file)) rank.emplace(each, rank.size());
  }
  std::vector<const Rule*> rules;
  for (const Rule& rule : program.rules) {
    if (rank.contains(rule.file) && (!rule.fast_math || request.enables(rule))) rules.push_back(&rule);
  }
  std::ranges::stable_sort(rules, {}, [&](const Rule* rule) { return rank.at(rule->file); });
  rules = with_inferences(program, std::move(rules));
  std::erase_if(
      rules, [&](const Rule* rule) { return std::ranges::count(request.disabled, rule->name.text()) > 0; });
  return rules;
}

Plan make_plan(const Program& program, const Pipeline& pipeline, const PlanRequest& request) {
  check_until(pipeline, request.until);
  return Planner(program, pipeline, request).plan();
}

}  // namespace rewrite
