#include "api/session.hpp"

#include <algorithm>

#include "api/parallel.hpp"
#include "derive/specialiser.hpp"
#include "front/resolver.hpp"
#include "pipeline/files.hpp"
#include "print/printer.hpp"
#include "print/spelling.hpp"

namespace rewrite {
namespace {

namespace fs = std::filesystem;

// An installed tree keeps the rules in share/, and a build tree has a link to them beside the command.
fs::path find_rules_directory(const Job& job) {
  if (!job.rules_directory.empty()) return job.rules_directory;
  const fs::path home = fs::read_symlink("/proc/self/exe").parent_path();
  return fs::weakly_canonical(fs::is_symlink(home / "rules") ? home / "rules"
                                                             : home / "../share/rewrite/rules");
}

// Says why `name` is not one of the program's monomorphic defs.
[[noreturn]] void fail_no_definition(const Program& program, const std::string& name) {
  std::vector<std::string_view> names;
  for (const Declaration& declaration : program.declared.functions) {
    if (declaration.is_library() || declaration.kind != Declaration::Kind::Def) continue;
    if (declaration.name == name) {
      if (!declaration.is_polymorphic()) {
        fail(declaration.position,
             "cannot export `{}`, which may differentiate a function that it is given; export a def that "
             "calls it",
             name);
      }
      fail(declaration.position, "cannot export `{}`, which is polymorphic; export a def that calls it",
           name);
    }
    names.push_back(declaration.name.text());
  }
  fail({}, "--export: the program has no def named `{}`{}", name, suggest(name, names));
}

}  // namespace

Session::Session(const Job& given) : job(given) {
  program.limits = job.limits;
  program.single_precision = job.single_precision;
}

void Session::load() {
  rules_directory_ = find_rules_directory(job);
  const auto library = files_in(rules_directory_, ".rules");
  if (library.empty())
    fail({}, "there are no .rules files in the rules directory {}", rules_directory_.string());

  std::vector<Problem> problems;
  const auto add = [&](const Source& source, Origin origin) {
    try {
      const SourceFile& file = source.text ? program.add_text(source.path, *source.text, origin)
                                           : program.add_file(source.path, origin);
      if (origin != Origin::Library) own_files_.push_back(&file);
    } catch (const Error& error) {
      problems.insert(problems.end(), error.problems.begin(), error.problems.end());
    }
  };
  for (const fs::path& path : library) add({path}, Origin::Library);
  for (const fs::path& path : files_in(rules_directory_ / derivatives_folder, ".rules"))
    add({path}, Origin::Library);
  for (const Source& source : job.program) add(source, Origin::Program);
  for (const Source& source : job.rules) add(source, Origin::RuleFile);
  if (!problems.empty()) throw Error(std::move(problems));
  // The rule files beside a user's pipeline may declare what the program calls.
  if (job.pipeline != Job().pipeline) pipeline();
  program.check();
}

void Session::load_like(const Session& original) {
  rules_directory_ = original.rules_directory_;
  own_files_ = original.own_files_;
  pipelines_ = original.pipelines_;
  program.load_like(original.program);
}

const Pipeline& Session::pipeline_named(const std::string& name_or_file) {
  auto found = pipelines_.find(name_or_file);
  if (found == pipelines_.end())
    found = pipelines_.emplace(name_or_file, read_pipeline(program, name_or_file, rules_directory_, warnings))
                .first;
  return found->second;
}

PlanRequest Session::request(Goal goal, const std::string& until) {
  return {.goal = goal,
          .optimise = job.optimise,
          .until = until,
          .modes = {job.arguments != Arguments::One, job.parallel, job.fast_math,
                    goal == Goal::Explain || goal == Goal::Compile},
          .converts_arguments = job.arguments.has_value(),
          .own_files = own_files_,
          .disabled = job.disabled_rules,
          .enabled = job.enabled_rules,
          .default_pipeline = [this]() -> const Pipeline& { return pipeline_named(Job().pipeline); }};
}

Plan Session::plan(Goal goal, const std::string& until) {
  Plan result = make_plan(program, pipeline(), request(goal, until));
  for (Step& step : result.steps) step.phase.saturation = limited(step.phase.saturation);
  return result;
}

SaturationOptions Session::limited(SaturationOptions options) const {
  options.iterations = job.iterations.value_or(options.iterations);
  options.nodes = job.nodes.value_or(options.nodes);
  options.backoff = options.backoff && job.backoff;
  return options;
}

std::vector<const SourceFile*> Session::program_files() const {
  std::vector<const SourceFile*> files;
  for (const SourceFile* given : std::span(own_files_).first(job.program.size())) {
    for (const SourceFile* file : program.with_imports(*given)) {
      if (std::ranges::find(files, file) == files.end()) files.push_back(file);
    }
  }
  return files;
}

std::vector<Function*> Session::exported() const {
  std::vector<Function*> roots = program.definitions();
  std::erase_if(roots, [](const Function* function) { return derive::needs_specialising(*function); });
  if (job.exports.empty()) return roots;
  const Spelling spelling;
  const Set<std::string> wanted(job.exports.begin(), job.exports.end());
  Set<std::string> found;
  std::erase_if(roots, [&](const Function* function) {
    for (const Symbol name : {spelling.of_function(*function), function->name}) {
      if (!wanted.contains(std::string(name.text()))) continue;
      found.emplace(name.text());
      return false;
    }
    return true;
  });
  for (const std::string& name : job.exports) {
    if (!found.contains(name)) fail_no_definition(program, name);
  }
  return roots;
}

DerivePhase* Session::deriving() {
  if (!deriving_ && program.resolver().derivations().are_requested) {
    const Pipeline& preparation = pipeline_named(rules_directory_ / derivatives_folder / preparation_file);
    deriving_ = std::make_unique<DerivePhase>(program, preparation, observers);
  }
  return deriving_.get();
}

void Session::derive(const std::vector<Function*>& roots) {
  if (DerivePhase* phase = deriving()) phase->run(roots);
}

Term Session::derived(Term expression) {
  DerivePhase* phase = deriving();
  return phase != nullptr ? phase->run(expression) : expression;
}

Optimiser& Session::optimise(const std::vector<Function*>& roots, Goal goal, const std::string& until) {
  start_optimiser(goal, until);
  derive(roots);
  optimise_in_shares(*this, roots, goal, until);
  measure(roots);
  return *optimiser_;
}

Optimiser& Session::start_optimiser(Goal goal, const std::string& until) {
  optimiser_ = std::make_unique<Optimiser>(program, plan(goal, until), observers);
  optimiser_->on_change = [this](Function& function) {
    if (DerivePhase* phase = deriving()) phase->catch_up(function);
  };
  return *optimiser_;
}

void Session::measure(const std::vector<Function*>& roots) {
  const bool is_asked = job.degrees || job.max_degree;
  if (!is_asked && !pipeline().has_constraints) return;
  constraint_systems.clear();
  for (const Function* root : roots) {
    if (auto system = measure_constraints(*root)) {
      if (job.degrees) job.degrees(to_string(*system));
      constraint_systems.push_back(std::move(*system));
    } else if (is_asked && holds_felt(root->result)) {
      fail(root->declaration->position,
           "`{}` has no degree, since it is not flat or is too large to list; use --pipeline "
           "constraints in full",
           root->name.text());
    }
  }
  if (is_asked && constraint_systems.empty())
    fail({}, "no def that is kept gives a Felt, so none has a degree; name one with --export or --entry");
  if (const auto most = job.max_degree ? job.max_degree : pipeline().max_degree)
    require_degree(constraint_systems, *most);
}

std::string Session::print(const std::vector<Function*>& roots) {
  return print_program(
      program, roots,
      {.one_argument = job.arguments == Arguments::One, .all_declarations = job.exports.empty()});
}

bool is_stored(const Source& source) { return source.text || (source.path != "-" && is_file(source.path)); }

bool has_stored_inputs(const Job& job) {
  return std::ranges::all_of(job.program, is_stored) && std::ranges::all_of(job.rules, is_stored) &&
         (is_pipeline_name(job.pipeline) || is_stored({job.pipeline}));
}

std::vector<Function*> defs_called_by(Term term) {
  std::vector<Function*> functions = callees(term);
  std::erase_if(functions, [](const Function* function) { return !function->is_def(); });
  return functions;
}

}  // namespace rewrite
