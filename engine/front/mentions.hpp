#pragma once

#include <vector>

#include "front/environment.hpp"
#include "front/top_level.hpp"

namespace rewrite {

// What the front end took each name and expression to mean, for an editor. Text that is elaborated several
// times, as a polymorphic def is, has an entry for each time. Entries stay if a mistake is found later.
struct Mentions {
  // A scope is the index of its innermost Local, or -1.
  struct Local {
    Symbol name;
    Position at;  // nowhere for `yield` and the like
    Binding binding;
    int outer;  // the scope in which it was bound
  };
  struct LocalUse {
    Position at;
    int local;
  };
  struct Expression {
    Position at;
    int scope;
    Term term;  // null if it has a mistake
  };
  struct FunctionUse {
    Form written;
    FunctionName name;
    Position call;  // under which `callees` has it, if it was resolved
  };
  struct TypeUse {
    Form written;
    const Form* declaration;  // null if it is built in or unknown
  };
  struct FactUse {
    Form written;
    Type subject;
  };
  struct Import {
    const Form* written;
    const SourceFile* file;
  };

  std::vector<TopLevel> tops;
  std::vector<Import> imports;
  std::vector<Local> locals;
  std::vector<LocalUse> local_uses;
  std::vector<Expression> expressions;
  std::vector<FunctionUse> function_uses;
  Map<std::uint32_t, SmallVector<const Function*, 1>> callees;  // by the offset of the call
  std::vector<TypeUse> type_uses;
  std::vector<FactUse> fact_uses;
};

}  // namespace rewrite
