#pragma once

#include <stdexcept>
#include <type_traits>

#include "rewrite/expr.hpp"
#include "rewrite/job.hpp"
#include "rewrite/result.hpp"

// Rules that are loaded once, and applied to terms. docs/embedding.md is the manual.
namespace rewrite::inline v1 {

// A value, or the errors that stand in its place. Taking a value that is not there throws them.
template <class T>
struct [[nodiscard]] Outcome {
  std::optional<T> value;
  std::vector<Diagnostic> diagnostics;  // with a value, only warnings

  // An Outcome<bool> has none, since it would be taken for the answer.
  explicit operator bool() const
    requires(!std::is_same_v<T, bool>)
  {
    return value.has_value();
  }
  const T& operator*() const& { return value ? *value : throw std::runtime_error(rendered()); }
  T& operator*() & { return value ? *value : throw std::runtime_error(rendered()); }
  T operator*() && { return std::move(**this); }
  const T* operator->() const { return &**this; }
  T* operator->() { return &**this; }

  // The diagnostics, as the command would print them.
  std::string rendered() const {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += diagnostic.rendered;
    return text;
  }
};

// Answers the calls of an `edef` in guards, costs, `infer`s and `$eval`s. It is handed each operand as a
// constant if its value is known, and otherwise as a term. It gives a literal, or nothing if it cannot say.
struct Callable {
  std::string name;
  std::function<std::optional<Expr>(const std::vector<Expr>& operands)> call;
};

// Any number of threads may use an engine at once. Copies share what it has loaded.
class Engine {
 public:
  // Reads the job's files, here and never again. Those of its `program` and `rules` hold its own rules.
  static Outcome<Engine> load(const Job& job, const std::vector<Callable>& callables = {});

  // The same term, with a type for every node.
  Outcome<Expr> check(const Expr& expr) const;
  // Applies its own `rule`s until none fires.
  Outcome<Expr> simplify(const Expr& expr) const;
  // The cheapest form under its own `rule`s and `equiv`s.
  Outcome<Expr> saturate(const Expr& expr) const;
  // Runs the job's pipeline, up to `lower` or through the phase named `until`.
  Outcome<Expr> optimise(const Expr& expr, const std::string& until = {}) const;

  Engine(const Engine&) = default;
  Engine& operator=(const Engine&) = default;
  ~Engine() = default;

  class Pool;

 private:
  friend class EGraph;
  explicit Engine(std::shared_ptr<Pool> pool) : pool_(std::move(pool)) {}

  std::shared_ptr<Pool> pool_;
};

}  // namespace rewrite::inline v1
