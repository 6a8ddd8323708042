#include "types/unify.hpp"

#include "front/type_reader.hpp"
#include "harness/catch.hpp"
#include "syntax/reader.hpp"

namespace rewrite {
namespace {

Type read_type(std::string text) {
  Sources sources;
  Arena arena;
  return TypeReader(Limits()).type(read_forms(sources.add("type", std::move(text)), {}, arena)[0],
                                   Origin::Program);
}

// What `result` becomes when `pattern` is matched against `type`, or "no".
std::string result_of(std::string pattern, std::string type, std::string result) {
  TypeBindings bindings;
  if (!match(read_type(std::move(pattern)), read_type(std::move(type)), bindings)) return "no";
  return to_string(substitute(read_type(std::move(result)), bindings));
}

}  // namespace

TEST_CASE("a variable stands for one type") {
  CHECK(result_of("(Tuple 't (Vec 't))", "(Tuple Bool (Vec Bool))", "'t") == "Bool");
  CHECK(result_of("(Tuple 't (Vec 't))", "(Tuple Bool (Vec Float))", "'t") == "no");
}

TEST_CASE("a rank follows from a tensor or from an index") {
  CHECK(result_of("(Tensor 'n 't)", "(Tensor 2 Float)", "(Index 'n)") == "(Tuple Integer Integer)");
  CHECK(result_of("(Index 'n)", "Integer", "(Tensor 'n Bool)") == "(Vec Bool)");
  CHECK(result_of("(Index 'n)", "(Tuple Integer)", "'n") == "no");
}

TEST_CASE("a repeated variable is a sequence, unless it is bound already") {
  CHECK(result_of("(Tuple 'ts ...)", "(Tuple Bool Float)", "(Tuple (Vec 'ts) ...)") ==
        "(Tuple (Vec Bool) (Vec Float))");
  CHECK(result_of("(Tuple 't 't ...)", "(Tuple Bool Bool Bool)", "'t") == "Bool");
  CHECK(result_of("(Tuple 't 't ...)", "(Tuple Bool Float)", "'t") == "no");
}

TEST_CASE("a Tangent is checked once its variable is known, wherever that is") {
  const std::string pattern = "(Tuple (Tangent 't) 't)";
  CHECK(result_of(pattern, "(Tuple (Vec (Tuple)) (Vec Integer))", "'t") == "(Vec Integer)");
  CHECK(result_of(pattern, "(Tuple Float Integer)", "'t") == "no");
}

}  // namespace rewrite
