// A routine is written again for the shapes that it is called with, within a bound on the code that this
// adds.
#include <algorithm>
#include <list>
#include <map>

#include "prepare/passes.hpp"
#include "prepare/sizer.hpp"

namespace rewrite::backend {
namespace {

constexpr std::size_t most_variants = 24;
constexpr std::size_t most_added_nodes = 8000;
constexpr int most_attempts = 3;

// The Integer variables on which the size of some new tensor depends.
class SizeInputs {
 public:
  explicit SizeInputs(const Module& module) : module_(module) {
    for (const Routine* routine : module.defined()) visit(routine->lambda, false);
  }
  bool contains(Term variable) const { return variables_.contains(variable); }

 private:
  void visit(Term term, bool is_size) {
    is_size = is_size && !term.type().holds_tensor();
    if (term.is(Kind::Variable) && is_size) variables_.insert(term);
    if (term.is(Kind::Let)) {
      visit(term[1], is_size);
      return visit(term[0], contains(term.binders()[0]));
    }
    const bool builds = term.primitive() == Primitive::Build || term.primitive() == Primitive::BuildWith;
    const Term callee =
        term.is(Kind::Call) && term.primitive() == Primitive::None ? module_.callee(term).lambda : Term();
    for (std::size_t i = 0; i < term.operands().size(); ++i)
      visit(term[i],
            callee ? contains(callee.binders()[i]) : is_size || (builds && !term[i].is(Kind::Lambda)));
  }

  const Module& module_;
  Set<Term> variables_;
};

class Specialiser {
 public:
  Specialiser(Module& module, const SizeInputs& inputs, const std::function<bool(Type)>& is_unpacked)
      : module_(module), inputs_(inputs), is_unpacked_(is_unpacked) {}

  // A root keeps its signature, so it is its own variant for operands of which nothing is known.
  void run(const Map<const Routine*, Term>& lambdas) {
    lambdas_ = &lambdas;
    for (Routine* root : module_.roots()) {
      if (root->lambda) variant(*root, unknown_operands(*root));
    }
  }

  std::vector<Type> costly;
  std::size_t variants = 0;

 private:
  struct Variant {
    std::vector<Shape> parameters;
    Sizer::Callee callee;
    bool is_open = true;
    bool keeps_result = false;  // it is stored as written, since a call of it has been made already
  };

  static std::vector<Shape> unknown_operands(const Routine& routine) {
    std::vector<Shape> shapes;
    for (const Type type : routine.parameters) shapes.push_back(Shape::any(type));
    return shapes;
  }

  Sizer::Callee callee_for(Routine& general, std::vector<Shape> shapes) {
    const Term lambda = lambdas_->at(&general);
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      if (!shapes[i].is_constant() || !inputs_.contains(lambda.binders()[i]))
        shapes[i] = shapes[i].without_numbers();
    }
    std::list<Variant>& existing = variants_[&general];
    const bool is_known = std::ranges::find(existing, shapes, &Variant::parameters) != existing.end();
    if (!is_known && (!existing.empty() || general.is_exported)) {
      const bool has_room =
          existing.size() < most_variants && added_nodes_ + lambda.size() <= most_added_nodes;
      if (has_room) added_nodes_ += lambda.size();
      if (!has_room) shapes = unknown_operands(general);
    }
    return variant(general, shapes);
  }

  Sizer::Callee variant(Routine& general, const std::vector<Shape>& shapes) {
    std::list<Variant>& existing = variants_[&general];
    if (const auto found = std::ranges::find(existing, shapes, &Variant::parameters);
        found != existing.end()) {
      found->keeps_result |= found->is_open;
      return found->callee;
    }
    const bool is_general = shapes == unknown_operands(general);
    const bool is_root = is_general && (general.is_exported || &general == module_.entry());
    const Type result = general.source->result;
    Routine& routine = is_root ? general : module_.add_variant(general);
    routine.callee.result = result;
    for (std::size_t i = 0; i < shapes.size(); ++i) routine.parameters[i] = shapes[i].stored;
    Variant& made = existing.emplace_back(Variant{shapes, {&routine, Shape::any(result)}, true, is_root});
    if (!is_general) ++variants;

    Sizer sizer(module_, is_unpacked_, calls_);
    const auto [lambda, shape] = sizer.run(lambdas_->at(&general), shapes);
    routine.lambda = lambda;
    if (made.keeps_result) {
      const Shaped body{lambda.body(), shape};
      // What an exported routine gives is converted once. Each level of a recursion would convert it again.
      const bool is_paid = is_root && !general.called_early;
      routine.lambda = module_.graph.with_operands(
          lambda, {is_paid ? sizer.converter.unpack_paid(body) : sizer.converter.convert(body, result)});
    }
    made.callee.result = made.keeps_result ? shape.unpacked() : shape;
    made.is_open = false;
    routine.callee.result = made.callee.result.stored;
    costly.insert(costly.end(), sizer.converter.costly.begin(), sizer.converter.costly.end());
    return made.callee;
  }

  Module& module_;
  const SizeInputs& inputs_;
  const std::function<bool(Type)>& is_unpacked_;
  const Sizer::Calls calls_ = [this](Routine& general, const std::vector<Shape>& shapes) {
    return callee_for(general, shapes);
  };
  const Map<const Routine*, Term>* lambdas_ = nullptr;
  std::map<const Routine*, std::list<Variant>> variants_;
  std::size_t added_nodes_ = 0;
};

}  // namespace

std::size_t specialise_sizes(Module& module) {
  const SizeInputs inputs(module);
  Map<const Routine*, Term> lambdas;
  for (const Routine* routine : module.defined()) lambdas[routine] = routine->lambda;
  Set<Type> unpacked;
  for (int attempt = 1;; ++attempt) {
    const std::function<bool(Type)> is_unpacked = [&](Type type) {
      return attempt == most_attempts || unpacked.contains(type);
    };
    Specialiser specialiser(module, inputs, is_unpacked);
    specialiser.run(lambdas);
    if (specialiser.costly.empty() || attempt == most_attempts) {
      module.reorder();
      return specialiser.variants;
    }
    unpacked.insert(specialiser.costly.begin(), specialiser.costly.end());
  }
}

}  // namespace rewrite::backend
