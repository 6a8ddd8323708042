#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <vector>

#include "front/declared.hpp"
#include "front/rule.hpp"
#include "ir/function.hpp"
#include "ir/graph.hpp"
#include "rewrite/limits.hpp"
#include "support/error.hpp"

namespace rewrite {

class DeclaredFacts;
class Loader;
class Resolver;

// The terms of one run: the bodies of the functions that are declared and used, and the rules. Add files,
// then check(). Bad input is thrown as an Error.
class Program {
 public:
  Program();
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  // Reads a file and its imports. A file that has been read before is left as it is.
  const SourceFile& add_file(const std::filesystem::path& path, Origin origin);
  const SourceFile& add_text(std::string name, std::string text, Origin origin);
  // From now on the file with this canonical path is taken to hold this text, which must stay alive.
  void set_unsaved(const std::filesystem::path& path, std::string_view text);
  // The files that `file` imports, directly or not, each after its own imports, and then `file`.
  std::vector<const SourceFile*> with_imports(const SourceFile& file) const;

  // Type-checks what has been added since the last call, and reports all of its problems together.
  void check();

  // In place of all that, becomes the twin of a checked program, without reading anything. The two share
  // only forms and files, so `original` must outlive this, and each may work on a thread of its own.
  void load_like(const Program& original);

  // The monomorphic defs outside the library, in source order.
  const std::vector<Function*>& definitions() const { return definitions_; }
  // What a call resolves to in a file of that origin, or null.
  Function* resolve(Symbol name, Type argument, Origin origin);
  // A call as a file of that origin would write it.
  Term call(std::string_view name, Slice<Term> operands, Origin origin = Origin::Library, Position at = {});
  // A closed expression, such as the text of `--arg`.
  Term read_expression(std::string name, std::string text);
  // A term of a test, as a Lambda over the test's parameters. A `def` gives its own Lambda.
  Term elaborate_test(const RuleTest& test, const Form& term);

  // Null, unless an editor wants to know what the names mean.
  Mentions* mentions() const { return declared.type_reader.mentions; }
  void keep_mentions(Mentions* mentions);

  Resolver& resolver() { return *resolver_; }
  DeclaredFacts& facts() const { return *facts_; }

  Limits limits;
  bool single_precision = false;  // --float 32; set before check()
  Sources sources;
  Declared declared{limits};
  Graph graph;
  std::deque<Rule> rules;
  std::deque<RuleTest> tests;

 private:
  void define(const Declaration& declaration, std::vector<Problem>& problems);

  std::unique_ptr<Resolver> resolver_;
  std::unique_ptr<Loader> loader_;
  std::unique_ptr<DeclaredFacts> facts_;
  std::vector<Function*> definitions_;
};

}  // namespace rewrite
