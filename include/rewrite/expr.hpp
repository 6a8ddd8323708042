#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rewrite::inline v1 {

// A position in the caller's own source. Errors and results give it back.
struct Place {
  std::string file;
  int line = 0;
  int column = 0;

  friend bool operator==(const Place&, const Place&) = default;
};

// A type as a rule file would write it: "Float", {"Vec", {"Float"}} or {"Tensor", {"2", "Float"}}.
struct ExprType {
  ExprType() = default;
  ExprType(const char* word) : name(word) {}
  ExprType(std::string head, std::vector<ExprType> parts = {})
      : name(std::move(head)), operands(std::move(parts)) {}

  std::string name;  // empty where no type is given
  std::vector<ExprType> operands;

  friend bool operator==(const ExprType&, const ExprType&) = default;
};

// An immutable term. It is cheap to copy, belongs to no engine, and may be used by any thread. An engine
// type-checks it when it is handed one.
class Expr {
 public:
  enum class Kind : std::uint8_t {
    //            name()      operands()                binders()
    Integer,   //
    Float,     //
    Bool,      //
    String,    // contents
    Variable,  // its own
    Dummy,     //
    Tuple,     //             component ...
    Get,       //             tuple
    Call,      // function    argument ...
    Apply,     //             function, argument ...
    Lambda,    //             body                      parameter ...
    Let,       //             value, body               variable
    Unpack,    //             tuple, body               variable ...
    If,        //             condition, then, else
    Assert,    //             condition, body
    Loop,      // label       initial ..., body         variable ...
    Jump,      // label       operand ...
    // Only rules make these.
    Join,    //   label       handler, body             variable ..., of the handler
    Stage,   //   stage       parameter ...
    Stream,  //               stage ...
  };

  static Expr integer(std::int64_t value);
  static Expr floating(double value);
  static Expr boolean(bool value);
  static Expr string(std::string text);
  // Variables are told apart by name. A free one and a parameter need a type, where they first appear.
  static Expr variable(std::string name, ExprType type = {});
  static Expr dummy(ExprType type);
  static Expr tuple(std::vector<Expr> components);
  static Expr get(const Expr& tuple, std::size_t component);  // from 0
  static Expr call(std::string function, std::vector<Expr> arguments = {});
  static Expr apply(const Expr& function, std::vector<Expr> arguments);
  static Expr lambda(std::vector<Expr> parameters, const Expr& body);
  static Expr let(const Expr& variable, const Expr& value, const Expr& body);
  static Expr unpack(std::vector<Expr> variables, const Expr& tuple, const Expr& body);
  static Expr branch(const Expr& condition, const Expr& then, const Expr& otherwise);
  static Expr assertion(const Expr& condition, const Expr& body);
  static Expr loop(std::string label, std::vector<Expr> variables, std::vector<Expr> initial,
                   const Expr& body);
  static Expr jump(std::string label, std::vector<Expr> operands);

  // The same term, at that place. So are its parts, unless they have their own.
  Expr at(Place place) const;

  Kind kind() const;
  const std::string& name() const;
  const std::vector<Expr>& operands() const;
  const std::vector<Expr>& binders() const;
  // Each gives nothing unless this is of that kind.
  std::optional<std::int64_t> as_integer() const;
  std::optional<double> as_float() const;
  std::optional<bool> as_bool() const;
  std::optional<std::size_t> component() const;
  // Every node that an engine gives has one. Of any other, the type that it was given, if any.
  ExprType type() const;
  const Place* place() const;  // may be null

  // There is no move, so no Expr is ever empty.
  Expr(const Expr&) = default;
  Expr& operator=(const Expr&) = default;
  ~Expr() = default;

  // For the engine.
  struct Node;
  explicit Expr(Node&& node);
  const Node& node() const { return *node_; }

 private:
  std::shared_ptr<const Node> node_;
};

// Whether they are written alike, places and the types of variables aside. Floats are compared by their bits.
bool operator==(const Expr& one, const Expr& other);

// On one line, as a rule file would write it. Past `most_nodes`, the rest is "...".
std::string to_string(const Expr& expr, std::size_t most_nodes = 1'000'000);
std::string to_string(const ExprType& type);

}  // namespace rewrite::inline v1
