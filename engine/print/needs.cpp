#include "print/needs.hpp"

#include <algorithm>

#include "print/spelling.hpp"

namespace rewrite {
namespace {

class NeedFinder {
 public:
  explicit NeedFinder(const Program& program) {
    for (const Declaration& declaration : program.declared.functions) {
      if (!declaration.is_library())
        by_name_[Symbol(base_name(declaration.name.text()))].push_back(&declaration);
    }
    for (const TypeDeclaration& type : program.declared.types) {
      if (type.origin != Origin::Library) types_[type.name] = &type;
    }
    for (const Function* function : program.definitions()) definitions_[function->declaration] = function;
  }

  void need(const Function& function) {
    if (function.declaration->is_library()) return;
    if (!function.is_def()) {
      need(*function.declaration);
    } else if (seen_.insert(&function).second) {
      needs.functions.push_back({function.declaration, &function});
      need(function.result);
      if (const Type qualifier = function.declaration->qualifier)
        need(substitute(qualifier, function.bindings));
      need(function.body);
    }
  }

  void need(const Declaration& declaration) {
    if (const auto found = definitions_.find(&declaration); found != definitions_.end()) {
      need(*found->second);
    } else if (seen_.insert(&declaration).second) {
      needs.functions.push_back({&declaration, nullptr});
      need_mentioned(*declaration.written, declaration);
    }
  }

  void need_type_named(Symbol name) {
    const auto found = types_.find(name);
    if (found == types_.end() || !seen_.insert(found->second).second) return;
    needs.types.push_back(found->second);
    need_mentioned(*found->second->form, {});
  }

  Needs needs;

 private:
  void need(Type type) {
    if (!seen_types_.insert(type).second) return;
    if (type.is(TypeKind::Opaque)) need_type_named(type.name());
    for (const Type operand : type.operands()) need(operand);
  }

  void need(Term term) {
    need(term.type());
    if (term.is(Kind::Call) || term.is(Kind::Stage)) need(term.callee());
    for (const Term operand : term.operands()) need(operand);
  }

  // Text is resolved only when it is instantiated, so it needs every declaration of each name in it.
  void need_mentioned(const Form& form, const Declaration& within) {
    if (form.is_name()) {
      need_type_named(form.text);
      const bool is_own_name = within.form != nullptr && &form == &(*within.form)[1];
      const auto found = by_name_.find(form.text);
      if (!is_own_name && found != by_name_.end() && seen_.insert(&found->second).second) {
        for (const Declaration* declaration : found->second) need(*declaration);
      }
    }
    for (const Form& item : form.items) need_mentioned(item, within);
  }

  Map<Symbol, std::vector<const Declaration*>> by_name_;
  Map<Symbol, const TypeDeclaration*> types_;
  Map<const Declaration*, const Function*> definitions_;
  Set<const void*> seen_;
  Set<Type> seen_types_;
};

}  // namespace

Needs find_needs(const Program& program, Slice<Function*> roots, bool all_declarations) {
  NeedFinder finder(program);
  for (const Function* root : roots) finder.need(*root);
  if (all_declarations) {
    for (const TypeDeclaration& type : program.declared.types) {
      if (type.origin == Origin::Program) finder.need_type_named(type.name);
    }
    for (const Declaration& declaration : program.declared.functions) {
      if (declaration.origin == Origin::Program && declaration.kind != Declaration::Kind::Def)
        finder.need(declaration);
    }
  }
  Needs needs = std::move(finder.needs);
  std::ranges::sort(needs.types, {}, [](const TypeDeclaration* type) { return type->form->position; });
  std::ranges::stable_sort(needs.functions, {},
                           [](const Needs::Entry& entry) { return entry.declaration->position; });
  return needs;
}

}  // namespace rewrite
