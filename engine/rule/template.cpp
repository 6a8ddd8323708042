#include "rule/template.hpp"

#include <algorithm>

#include "rule/compiled_rule.hpp"

namespace rewrite {
namespace {

// The type variables that stand under no `...` of the type's own.
void add_open_variables(Type type, SmallVector<Type>& found) {
  if (type.is(TypeKind::Variable)) found.push_back(type);
  if (type.is_repeat() || !type.is_generic()) return;
  for (const Type operand : type.operands()) add_open_variables(operand, found);
}

class TemplateCompiler {
 public:
  explicit TemplateCompiler(CompiledRule& compiled) : compiled_(compiled), rule_(*compiled.rule) {}

  Template compile(Term term) {
    switch (term.kind()) {
      case Kind::Variable: return variable(term);
      case Kind::Repeat: return repeat(term);
      case Kind::Meta: return form(term);
      default: break;
    }
    Template result = node(term);
    if (std::ranges::find(rule_.function_names, term) == rule_.function_names.end()) return result;
    return {.sort = Sort::Function, .source = term, .operands = {std::move(result)}};
  }

 private:
  using Sort = Template::Sort;

  Template variable(Term term) const {
    if (const int slot = slot_of(rule_, term); slot >= 0) return {Sort::Capture, term, slot};
    return {Sort::Local, term, locals_.at(term).index};
  }

  Template node(Term term) {
    Template result{Sort::Node, term};
    // `(let ((v x) ...) b)` is one Let, whose value is the `x ...`.
    const bool lets_sequence = term.is(Kind::Let) && term[0].is(Kind::Repeat);
    for (const Term binder : term.binders()) {
      const Term variable = binder.is(Kind::Repeat) ? binder[0] : binder;
      const auto is_like = [&](const PatternBinder& other) {
        return other.variable.name() == variable.name();
      };
      const auto left = std::span(compiled_.binders).first(compiled_.left_binders);
      const auto like = std::ranges::find_if(left, is_like);
      result.binders.push_back({variable, compiled_.locals++, like != left.end() ? like->index : -1,
                                lets_sequence || binder.is(Kind::Repeat)});
      locals_[variable] = result.binders.back();
    }
    for (const Term operand : term.operands()) result.operands.push_back(compile(operand));
    if (term.is(Kind::Call) && !term.callee().argument.is_generic()) result.callee = &term.callee();
    return result;
  }

  Template form(Term term) {
    if (term.name() == "as") return compile(term[0]);
    if (term.name() == "_") return {.sort = Sort::Form, .source = term, .which = MetaOperator::Wildcard};
    const MetaSignature& signature = *meta_signature(term.name());
    Template result{.sort = Sort::Form, .source = term, .which = signature.which};
    if (signature.has_pattern()) {
      result.index = static_cast<int>(compiled_.guard_patterns.size());
      compiled_.guard_patterns.push_back(compile_pattern(rule_, term[0], compiled_.binders));
    }
    for (const Term operand : term.operands().subspan(signature.has_pattern() ? 1 : 0))
      result.operands.push_back(compile(operand));
    return result;
  }

  Template repeat(Term term) {
    const int outer_locals = compiled_.locals;
    const Template each = compile(term[0]);
    Template result{.sort = Sort::Repeat, .source = term, .operands = {each}};
    add_sequences(each, outer_locals, result.operands);
    return result;
  }

  void add_sequences(const Template& part, int outer_locals, std::vector<Template>& found) const {
    if (part.sort == Sort::Repeat) return;
    if (part.is(MetaOperator::Iota)) return found.push_back(part);
    if (part.sort == Sort::Capture && rule_.parameters[static_cast<std::size_t>(part.index)].is_sequence)
      found.push_back(part);
    if (part.sort == Sort::Local && part.index < outer_locals && locals_.at(part.source).is_sequence)
      found.push_back(part);

    SmallVector<Type> types;
    if (part.is(Kind::Dummy)) add_open_variables(part.source.type(), types);
    for (const Template::Binder& binder : part.binders) {
      if (part.is(Kind::Lambda) && !binder.is_sequence) add_open_variables(binder.variable.type(), types);
    }
    for (const Type type : types) found.push_back({.sort = Sort::Types, .name = type.name()});
    if (part.sort == Sort::Function) return;
    for (const Template& operand : part.operands) add_sequences(operand, outer_locals, found);
  }

  CompiledRule& compiled_;
  const Rule& rule_;
  Map<Term, Template::Binder> locals_;
};

}  // namespace

Template compile_template(CompiledRule& rule, Term term) { return TemplateCompiler(rule).compile(term); }

Template compile_template(CompiledRule& rule, const Guard& guard) {
  if (guard.kind == Guard::Kind::Condition) return compile_template(rule, guard.term);
  Template result{.sort = Template::Sort::Form,
                  .which = guard.kind == Guard::Kind::All   ? MetaOperator::All
                           : guard.kind == Guard::Kind::Any ? MetaOperator::Any
                                                            : MetaOperator::Not};
  for (const Guard& part : guard.parts) result.operands.push_back(compile_template(rule, part));
  return result;
}

}  // namespace rewrite
