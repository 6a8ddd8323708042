#pragma once

#include <functional>

#include "emit/code.hpp"
#include "emit/hoist.hpp"
#include "emit/listing.hpp"
#include "emit/liveness.hpp"
#include "emit/unit.hpp"

namespace rewrite::emitter {

// Writes the definition of one routine, in one pass in the order of evaluation. A term either becomes an
// expression, after any statements that it needs (value), or is delivered to a target (deliver).
class Writer {
 public:
  Writer(Unit& unit, const Routine& routine);
  std::string definition() &&;

 private:
  // See Note [Ownership].
  enum class Use : std::uint8_t { Borrow, Keep };

  struct Local {
    Term variable;
    std::string name;
    bool owns = false;
    std::size_t since = 0;       // the depth of the liveness stack at its declaration
    std::size_t emptied_in = 0;  // the block that moved or emptied it; block 0 is never open
    bool is_lent = false;        // a parameter that is a reference, or a reference into one
  };

  // A `set` that has been written in a loop.
  struct Update {
    Listing::Slot slot;
    std::string tensor;
    std::string operands;
    bool is_certain;  // it runs in every turn
  };
  // A Loop or a Join whose body is being written.
  struct Destination {
    Term binder;
    std::string label;  // once a `goto` needs it
    Term counter;       // the variable that the `for` steps
    std::string step;
    int jumps = 0;
    std::size_t block = 0;  // of a loop's body
    std::vector<Update> updates;
  };
  // The end of a loop or join point, where its value is known.
  struct Exit {
    const Destination* breaks = nullptr;  // the loop out of which `break` gets there
    std::string label;
  };
  struct Target {
    enum class Kind : std::uint8_t { Return, Assign, Discard };
    Kind kind = Kind::Return;
    std::string variable;
    Exit* exit = nullptr;  // null if control just goes on

    bool leaves() const { return kind == Kind::Return || exit != nullptr; }
  };

  // A C++ scope, with its names and with what is known only there.
  class Block {
   public:
    explicit Block(Writer& writer);
    ~Block();
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;

   private:
    Writer& writer_;
    std::size_t outer_;
    std::size_t names_;
    std::size_t holders_;
    Ranges::Mark ranges_;
  };

  // variables.cpp
  Local& local(Term variable) { return locals_.at(variable.id()); }
  std::string name_for(Term variable);
  void introduce(Term variable, std::string name, bool owns);
  void declare(Listing::Slot slot, std::string_view type, const std::string& name, const Code& value);
  std::string declared_type(Type type, const Code& value);
  std::string declare_result(Type type, std::string_view hint);
  Code result(std::string name, Type type);
  void bind(Term let);
  void lend_captures(Term value, Term borrower);
  Code place(Term term, Use use);
  void release_dead_tensors();
  void add_parameters(Listing::Line& head, Term lambda,
                      const std::function<std::string(std::size_t)>& type_of);
  Code closure(Term lambda, bool by_reference, std::string_view hint, Term size = {});

  // expressions.cpp
  Code value(Term term, Use use = Use::Borrow, std::string_view hint = {});
  Code compute(Term term, std::string_view hint);
  Code literal(Term term);
  Code dummy(Term term);
  Code tuple(Term term);
  Code conditional(Term term, std::string_view hint);
  Code through_variable(Term term, std::string_view hint);
  Code function_call(Term term);
  struct Operands {
    Terms terms;
    std::function<bool(std::size_t)> keeps;
    Term size;                  // if there is one, the Lambda among them is called only with indices below it
    bool by_reference = false;  // Lambdas among them do not outlive the call
    bool may_set = false;       // the call may apply `set` to those that it keeps
    bool in_place = false;      // the last is changed where it is, not moved
    bool settled = false;       // some may go unused, or be used conditionally
  };
  Codes evaluate(const Operands& operands);
  void spill(Code& code, Term term, Use use, Listing::Slot slot);
  Code where(Term term);

  // primitives.cpp
  Code primitive(Term call, std::string_view hint);
  Code arithmetic(Term call, const Codes& operands);
  Code division(Term call, const Codes& operands);
  Code comparison(Term call, const Codes& operands);
  Code scalar_function(Term call, const Codes& operands);
  Code runtime_call(std::string_view part, std::string_view name, Codes operands, Term trapping = {});

  // tensors.cpp
  bool is_checked(const BoundsCheck& check);
  bool needs_check(Term call);
  Code size(const Code& tensor, Type type, std::size_t dimension);
  Code tensor_primitive(Term call, Codes operands);
  Code update(Term call, std::string_view hint);
  bool only_fills(Term term) const;
  bool is_computed_table(Term term) const;
  Code computed_table(Term term);
  Code build(Term call, std::string_view hint, bool reusable = false);
  void fill(Term call, const std::string& tensor, std::size_t dimension, const std::string& indices);
  void hoist_checks(CountedLoop loop, const std::function<void()>& assume, const std::function<Code()>& end);

  // statements.cpp
  void deliver(Term term, const Target& target);
  Term sequence(Term term);
  void check(Term assertion);
  void branch(Term term, const Target& target);
  void deliver_if(Term condition, bool truth, Term term, const Target& target);
  void finish(const Code& code, const Target& target);
  void assign(const std::string& variable, const Code& value);
  void go_to(std::string& label, std::string_view hint);
  void join(Term term, const Target& target);
  void deliver_last(Term term, const Target& target, const Exit& exit);

  // loops.cpp
  void loop(Term term, const Target& target);
  Code loop_value(Term term, std::string_view hint);
  void iterate(Term term, const Target& target, Exit* exit);
  Term choose_counter(Term loop);
  void declare_variables(Term loop, Term counter);
  void hoist_loop_checks(Term loop, Term counter);
  std::string first_test(Term loop, Term counter);
  void unshare_once(const Destination& loop, const std::string& test, Listing::Slot before);
  void jump(Term term);
  void replace_variables(Term jump, const Destination& destination);
  void in_loop(const std::function<void()>& write);

  Unit& unit_;
  const Routine& routine_;
  const Ownership& ownership_;
  Runtime& runtime_;
  Listing out_;
  Names names_;
  Flow flow_;
  Ranges ranges_;
  Liveness liveness_;
  std::string position_parameter_;

  Map<VariableId, Local> locals_;
  Terms holders_;  // the variables in scope that own a tensor which may be `set`
  std::vector<bool> open_blocks_{false, true};
  std::size_t block_ = 1;
  Map<Term, Destination*> destinations_;  // by label
  bool in_table_ = false;
  Destination* innermost_ = nullptr;
  std::size_t sharings_ = 0;  // how many expressions so far may have made a second reference to a tensor
  std::optional<Listing::Slot> buffers_;       // before the outermost loop
  Set<std::pair<Term, std::size_t>> checked_;  // the checks made before the loops being written
};

// "inline double f", as a declaration or a definition starts.
std::string heading(Unit& unit, const Routine& routine);

[[noreturn]] void fail_unresolved_function(Term term);

}  // namespace rewrite::emitter
