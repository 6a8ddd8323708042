#include <map>

#include "statements/passes.hpp"

namespace rewrite::backend {
namespace {

class SizeReader {
 public:
  explicit SizeReader(Definition& definition) : definition_(definition) {
    for_each_statement(definition.body, [&](const Statement& statement) {
      if (statement.primitive() != Primitive::Size) return;
      const Expression& read = statement.operands[0];
      if (read.operands[0].variable != nullptr)
        sizes_[read.operands[0].variable][dimension_of(read)].read = read;
    });
  }

  void visit(Statements& list) {
    std::vector<Size*> declared;
    for (auto at = list.begin(); at != list.end(); ++at) {
      if (at->primitive() == Primitive::Size) replace(at->operands[0]);
      for (const Expression& operand : at->operands) {
        for_each_expression(operand, [&](const Expression& use) {
          if (!use.keeps || at->kind >= Statement::Kind::If || !sizes_.contains(use.variable)) return;
          for (auto& [dimension, size] : sizes_.at(use.variable)) {
            if (size.variable != nullptr) continue;
            size.variable = definition_.add_variable(Symbol("size"), Type::integer());
            list.insert(at, {Statement::Kind::Declare, size.variable, {size.read}});
            declared.push_back(&size);
          }
        });
      }
      visit(at->body);
      visit(at->otherwise);
    }
    for (Size* size : declared) size->variable = nullptr;
  }

  std::size_t replaced = 0;

 private:
  struct Size {
    Expression read;
    Variable* variable = nullptr;  // that holds it, if one is in scope
  };

  static std::int64_t dimension_of(const Expression& read) { return read.source[1].integer(); }

  void replace(Expression& read) {
    const auto known = sizes_.find(read.operands[0].variable);
    if (known == sizes_.end()) return;
    if (Variable* size = known->second.at(dimension_of(read)).variable) {
      read = Expression::of(size);
      ++replaced;
    }
  }

  Definition& definition_;
  Map<const Variable*, std::map<std::int64_t, Size>> sizes_;
};

}  // namespace

std::size_t read_sizes_early(Definition& definition) {
  SizeReader reader(definition);
  reader.visit(definition.body);
  return reader.replaced;
}

}  // namespace rewrite::backend
