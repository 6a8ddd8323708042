#pragma once

#include <vector>

#include "emit/ownership.hpp"

namespace rewrite::emitter {

// The terms that may still run after the point being written. Their free variables say what is live.
class Liveness {
 public:
  // Keeps what is pushed during its lifetime.
  class Frame {
   public:
    explicit Frame(Liveness& liveness) : liveness_(liveness), depth_(liveness.depth()) {}
    ~Frame() { liveness_.pending_.resize(depth_); }
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;

   private:
    Liveness& liveness_;
    std::size_t depth_;
  };

  // With a label, the term runs only after a jump to it.
  void push(Term term, Term label = {}) { pending_.push_back({term, label}); }
  // The start of code that may run many times, and so leaves alone all that is declared outside it.
  void push_barrier() { push({}); }
  void pop() { pending_.pop_back(); }
  std::size_t depth() const { return pending_.size(); }

  // `borrower` is a reference to the place, or a closure that holds one.
  void lend(const Place& place, Term borrower) { loans_[place.variable].push_back({borrower, place.path}); }

  // Whether the term reads any of the place, itself or through a borrower.
  bool reads(Term term, Term variable, const Path& path = {}) const;
  // `since` is the depth() at which the variable was declared.
  bool is_live(const Place& place, std::size_t since) const;

 private:
  struct Pending {
    Term term;
    Term label;
  };
  struct Loan {
    Term borrower;
    Path path;
  };

  std::vector<Pending> pending_;
  Map<Term, std::vector<Loan>> loans_;
};

// For each i, one term that reads what terms[i], terms[i + 1] and so on do; then one that reads nothing.
// A long list then takes one place among the pending terms, which every question goes through.
Terms tails_of(Graph& graph, Slice<Term> terms);

}  // namespace rewrite::emitter
