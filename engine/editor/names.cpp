#include "editor/names.hpp"

#include <algorithm>

#include "front/facts.hpp"
#include "testing/test_runner.hpp"

namespace rewrite::editor {
namespace {

// The `f` and the `rev` of `[lib [rev [f Float]]]`. The second is null where there is no prefix.
std::pair<const Form*, const Form*> parts_of_name(const Form& written) {
  if (written.is_name()) return {&written, nullptr};
  const Form& head = written[0];
  if (written[1].is_list() || (!head.is("lib") && !is_prefix(head))) return {&head, nullptr};
  const auto [base, prefix] = parts_of_name(written[1]);
  return {base, head.is("lib") ? prefix : &head};
}

// The word that stands for the declaration: its `f`, or the `rev` of a derivative.
Position word_of(const Declaration& declaration) {
  const auto [base, prefix] = parts_of_name((*declaration.form)[1]);
  return (prefix != nullptr ? prefix : base)->position;
}

}  // namespace

// The front end may try a name as a function before it takes it as something else, so functions come last.
Names::Names(Analysis& analysis) : analysis_(analysis) {
  add_variables();
  add_facts();
  for (const auto& [written, declaration] : analysis.mentions.type_uses) {
    add(written.position, written.text, Sort::Type,
        declaration != nullptr ? declared_type_name(*declaration).position : Position());
  }
  add_rules();
  std::vector<Problem> reported_already;
  for_each_of(Topic::Function, analysis.mentions.tops, reported_already,
              [&](const TopLevel& top) { add_declared_function(top); });
  for (const Mentions::FunctionUse& use : analysis.mentions.function_uses) add_function(use);
}

const Name* Names::at(Point point) const {
  const Position position = analysis_.text().position_of(point);
  const auto after = names_.upper_bound(position);
  if (after == names_.begin()) return nullptr;
  const Name& name = std::prev(after)->second;
  const bool holds = name.at >= analysis_.text().file().start &&
                     analysis_.text().point_of(position) <= analysis_.span_at(name.at).end;
  return holds ? &name : nullptr;
}

void Names::add(Position at, Symbol text, Sort sort, Position target) {
  // The front end makes up names of its own, and gives them the positions of others.
  if (!at || (sort != Sort::Rule && sort != Sort::Test &&
              !analysis_.text_at(at).between(at, analysis_.text_at(at).end()).starts_with(text.text())))
    return;
  Name& name = names_.try_emplace(at, Name{at, text, sort}).first->second;
  if (target && name.sort == sort && std::ranges::count(name.targets, target) == 0)
    name.targets.push_back(target);
}

void Names::add_variables() {
  const Mentions& mentions = analysis_.mentions;
  for (const Mentions::Local& local : mentions.locals) add(local.at, local.name, Sort::Variable, local.at);
  for (const auto& [at, index] : mentions.local_uses) {
    const Mentions::Local& local = mentions.locals[static_cast<std::size_t>(index)];
    if (local.at) add(at, local.name, Sort::Variable, local.at);
  }
}

void Names::add_facts() {
  for (const TopLevel& top : analysis_.mentions.tops) {
    const Form& form = *top.form;
    if (topic_of(form) == Topic::Fact && form.size() > 1 && form[1].is_name())
      add(form[1].position, form[1].text, Sort::Fact, form[1].position);
  }
  for (const auto& [written, subject] : analysis_.mentions.fact_uses) {
    for (const FactDeclaration* fact : analysis_.program.facts().named(written.text)) {
      if (may_unify(fact->subject, subject))
        add(written.position, written.text, Sort::Fact,
            (*analysis_.top_at(fact->position)->form)[1].position);
    }
  }
}

void Names::add_rules() {
  for (const TopLevel& top : analysis_.mentions.tops) {
    const Form& form = *top.form;
    const auto topic = topic_of(form);
    if ((topic == Topic::Rule || topic == Topic::Test) && form.size() > 1 &&
        form[1].kind == Form::Kind::String)
      add(form[1].position, form[1].text, sort_of(*topic), form[1].position);
  }
  const TestRunner runner(analysis_.program, {});
  std::vector<Problem> left_to_the_test;
  for (const RuleTest& test : analysis_.program.tests) {
    if (test.rules == nullptr || !analysis_.is_users(*analysis_.top_at(test.position))) continue;
    for (const Form& name : test.rules->items) {
      const Form alone{.items = {&name, 1}};
      RuleTest narrowed = test;
      narrowed.rules = &alone;
      collecting(left_to_the_test, [&] {
        for (const Rule* rule : runner.rules_of(narrowed)) {
          if (rule->name == name.text)
            add(name.position, name.text, Sort::Rule, (*analysis_.top_at(rule->position)->form)[1].position);
        }
      });
    }
  }
}

// A bare signature that repeats another declaration only mentions that.
void Names::add_declared_function(const TopLevel& top) {
  Declared& declared = analysis_.program.declared;
  const Declaration read = read_declaration(top, declared.type_reader);
  const FunctionName name{read.name, read.qualifier, top.origin};
  std::vector<const Declaration*> meant = declared.overloads.candidates(name, read.argument);
  const auto itself = std::ranges::find(meant, top.form, &Declaration::form);
  if (itself != meant.end()) meant = {*itself};
  add_declarations((*top.form)[1], name, meant);
}

void Names::add_function(const Mentions::FunctionUse& use) {
  const Overloads& overloads = analysis_.program.declared.overloads;
  const auto resolved = analysis_.mentions.callees.find(use.call.offset);
  if (!use.call || resolved == analysis_.mentions.callees.end()) {
    std::vector<const Declaration*> all = overloads.candidates(use.name);
    std::erase_if(all, [&](const Declaration* each) { return !use.name.may_cover(*each); });
    // As for the front end, a program's own function comes before the library's.
    if (!std::ranges::all_of(all, &Declaration::is_library))
      std::erase_if(all, std::mem_fn(&Declaration::is_library));
    return add_declarations(use.written, use.name, all);
  }
  for (const Function* callee : resolved->second) {
    if (callee->name != use.name.name) continue;
    if (!callee->argument.is_generic()) {
      FunctionName narrowed = use.name;
      if (!narrowed.qualifier) narrowed.qualifier = callee->declaration->qualifier;
      add_declarations(use.written, narrowed, {callee->declaration});
      continue;
    }
    std::vector<const Declaration*> possible = overloads.candidates(use.name, callee->argument);
    std::erase_if(possible,
                  [&](const Declaration* each) { return !may_unify(each->argument, callee->argument); });
    add_declarations(use.written, use.name, possible.empty() ? overloads.candidates(use.name) : possible);
  }
}

// In `[rev f]`, the prefix leads to the derivative, and `f` to its function.
void Names::add_declarations(const Form& written, const FunctionName& name, Slice<const Declaration*> meant) {
  const auto [base, prefix] = parts_of_name(written);
  const Form& word = prefix != nullptr ? *prefix : *base;
  for (const Declaration* declaration : meant) {
    if (declaration->form != nullptr) add(word.position, word.text, Sort::Function, word_of(*declaration));
  }
  if (prefix == nullptr) return;
  const FunctionName plain{base->text, name.qualifier, name.origin};
  const Overloads& overloads = analysis_.program.declared.overloads;
  std::vector<const Declaration*> bases;
  if (plain.qualifier && !plain.qualifier.is_generic()) {
    for (const Overload& overload : overloads.best(plain, plain.qualifier))
      bases.push_back(overload.declaration);
  }
  add_declarations(*base, plain, bases.empty() ? overloads.candidates(plain) : bases);
}

}  // namespace rewrite::editor
