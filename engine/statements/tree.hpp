#pragma once

#include <deque>
#include <list>
#include <vector>

#include "prepare/module.hpp"

namespace rewrite::backend {

// Note [Statements]
// A routine on its way to C++. Each operation starts as a statement of its own whose operands are constants
// or places, so the order of evaluation is the order of the list. A list ends in an If, a Loop, a Jump or a
// Return, and control never just runs off its end. A Jump goes to the end of a Block or of a Loop's body, and
// is the only thing that assigns. The last passes undo all this for the reader's sake.

struct Variable {
  enum class Mode : std::uint8_t {
    Value,
    Reference,  // to a part of another variable, or to what the caller holds
    Slot,       // a reference through which an element is changed
  };

  Symbol name;  // null for a temporary
  Type type;
  Mode mode = Mode::Value;
  bool is_changed = false;     // by a Jump, an Update or a Fill
  bool is_lent = false;        // a Reference to what nothing in this function can change
  bool is_borrowed = false;    // a Reference or a closure refers to it
  Variable* lender = nullptr;  // what a Reference or a Slot is a part of, unless the caller holds that
  std::size_t index = 0;       // among the variables of its Definition
};

struct Expression {
  enum class Kind : std::uint8_t {
    Variable,
    Constant,  // a literal, a `$dummy` or a table
    Field,     // a component of its operand
    Tuple,
    Call,      // of a primitive or a routine
    Apply,     // of its first operand
    Choice,    // condition, then, else
    Take,      // i ..., tensor: an element, for a Slot or to be moved out
    Appended,  // count, vector: a view of that many new elements at its end
  };

  Kind kind = Kind::Constant;
  Type type;
  Term source;  // has the constant, the callee and the position
  Variable* variable = nullptr;
  std::vector<Expression> operands;
  std::size_t component = 0;  // of a Field
  bool keeps = false;         // its user holds on to the value. See Note [Ownership]
  bool moves = false;         // it is a place that is kept, and that nothing needs afterwards

  static Expression of(Variable* variable) {
    return {.kind = Kind::Variable, .type = variable->type, .variable = variable};
  }
  bool is(Kind wanted) const { return kind == wanted; }
  bool is(const Variable* wanted) const { return kind == Kind::Variable && variable == wanted; }
  Primitive primitive() const { return kind == Kind::Call ? source.primitive() : Primitive::None; }
  // The variable that it is, or is a component of. Null if it is no such place.
  Variable* root() const { return kind == Kind::Field ? operands[0].root() : variable; }
  // Whether its own operation may trap or have an effect.
  bool is_ordered() const;
};
// Whether any part of it is.
bool is_ordered(const Expression& expression);
// The place that the expression is, or is an element or a slice of. Null if there is none.
const Expression* borrowed_place(const Expression& value);
// Whether the two are written alike.
bool are_alike(const Expression& first, const Expression& second);

struct Label {
  Symbol name;
  std::vector<Variable*> variables;  // a Jump has a value for each
  int unrolled = 0;                  // of a Loop: how far the C++ compiler is asked to unroll it
  bool is_used = false;              // by a Goto
};

struct Statement;
using Statements = std::list<Statement>;

struct Statement {
  enum class Kind : std::uint8_t {
    //           operands
    Declare,   // value, or none
    Closure,   //                          declares a function of the label's variables
    Evaluate,  // call
    Update,    // i ..., x                 changes the variable by `set`, `$push` or `$extend`
    Resize,    // size ...                 makes the variable alone, with that size and what fits of its
               // elements
    Unshare,   // condition                makes the variable alone, if that holds
    Release,   // place                    empties it
    If,        // condition
    Block,     //
    Loop,      // test, or none            the test and the variable, its counter, come with the pass `jumps`
    Jump,      // value ...
    Return,    // value
    Assign,    // value                    this and the rest replace Jumps
    Break,     //
    Continue,  //
    Goto,      //
  };

  Kind kind;
  Variable* variable = nullptr;
  std::vector<Expression> operands;
  Term source;
  Label* label = nullptr;
  Statements body;
  Statements otherwise;
  Statements step;  // of a Loop with a counter: an Assign, and then its Declare if that is the loop's own
  std::vector<Variable*> dying;  // of a Block: the owners that are needed at its start and not at its end
  bool is_negated = false;       // it acts if its condition is false
  bool is_alone = false;         // of an Update: nothing else can refer to the tensor
  bool by_reference = false;     // of a Closure: it does not outlive what it captures

  bool is(Kind wanted) const { return kind == wanted; }
  // The primitive whose call it declares or evaluates.
  Primitive primitive() const {
    return (is(Kind::Declare) || is(Kind::Evaluate)) && !operands.empty() ? operands[0].primitive()
                                                                          : Primitive::None;
  }
};

// The body of one routine.
struct Definition {
  Variable* add_variable(Symbol name, Type type) {
    return &variables.emplace_back(Variable{.name = name, .type = type, .index = variables.size()});
  }

  const Routine* routine = nullptr;
  std::vector<Variable*> parameters;
  Statements body;
  std::deque<Variable> variables;
  std::deque<Label> labels;
};
using Definitions = std::deque<Definition>;

// Each statement of the list and of those inside it, the outer first.
void for_each_statement(auto& statements, const auto& visit) {
  for (auto& statement : statements) {
    visit(statement);
    for_each_statement(statement.body, visit);
    for_each_statement(statement.otherwise, visit);
  }
}

// The expression and each of its parts, the outer first.
void for_each_expression(auto& expression, const auto& visit) {
  visit(expression);
  for (auto& operand : expression.operands) for_each_expression(operand, visit);
}

// Calls `visit` with each variable that the statement itself reads or updates, once for each mention.
void for_each_mention(const Statement& statement, const auto& visit) {
  if (statement.kind >= Statement::Kind::Update && statement.kind <= Statement::Kind::Unshare)
    visit(statement.variable);
  for (const Expression& operand : statement.operands) {
    for_each_expression(operand, [&](const Expression& part) {
      if (part.variable != nullptr) visit(part.variable);
    });
  }
}

// The same, with the statements inside it.
void for_each_mention_within(const Statement& statement, const auto& visit) {
  for_each_mention(statement, visit);
  for (const Statements* list : {&statement.body, &statement.otherwise})
    for_each_statement(*list, [&](const Statement& inner) { for_each_mention(inner, visit); });
}

// The same for a list, without the variables that it declares.
void for_each_outer_mention(const Statements& list, const auto& visit) {
  Set<const Variable*> own;
  for_each_statement(list, [&](const Statement& inner) {
    if (inner.is(Statement::Kind::Declare)) own.insert(inner.variable);
    for_each_mention(inner, [&](const Variable* variable) {
      if (!own.contains(variable)) visit(variable);
    });
  });
}

// How often each variable is mentioned, by its index.
std::vector<int> count_mentions(const Definition& definition);

// Whether control may leave the statement by a Return, or by a Jump to a label outside it.
bool escapes(const Statement& statement);

// Whether storage is decided for values of the type: they hold a tensor or a small vector.
bool holds_array(Type type);

}  // namespace rewrite::backend
