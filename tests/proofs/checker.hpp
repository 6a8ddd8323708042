#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rewrite::testing {

// An atom or a list. The checker shares nothing with the engine, not even its reader.
struct Sexp {
  std::string atom;
  std::vector<Sexp> items;

  bool is(std::string_view head) const { return !items.empty() && items[0].atom == head; }
  const Sexp& operator[](std::size_t index) const { return items.at(index); }
  bool operator==(const Sexp&) const = default;
};

std::vector<Sexp> read_sexps(std::string_view text);
Sexp read_sexp(std::string_view text);
std::string show(const Sexp& term);

// Up to lets, and the names of bound variables.
bool same_term(const Sexp& one, const Sexp& other);

// Judges the steps of proofs by the text of a program's rules. It knows `lam`s of one parameter, guards on
// Integer literals, `$const`, `$is`, `$eval`, and facts whose `infer`s have no guards but those.
class StepChecker {
 public:
  explicit StepChecker(const std::vector<Sexp>& program) : program_(program) {}

  // Whether the rule, from left to right at one place, makes one term of the other.
  bool allows(const std::string& rule, const Sexp& before, const Sexp& after) const;

 private:
  const std::vector<Sexp>& program_;
};

}  // namespace rewrite::testing
