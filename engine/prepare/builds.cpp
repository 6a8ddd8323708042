// A `build` as the loops that fill it, or as a slice.
#include <algorithm>

#include "prepare/passes.hpp"

namespace rewrite::backend {
namespace {

class BuildExpander {
 public:
  explicit BuildExpander(Module& module) : module_(module), graph_(module.graph) {}

  Term visit(Term original) {
    const Term term = map_operands(graph_, original, [&](Term part) { return visit(part); });
    if (term.primitive() != Primitive::Build && term.primitive() != Primitive::BuildWith) return term;
    ++expanded;
    if (const Term view = slice(term)) return view;
    const bool has_state = term.primitive() == Primitive::BuildWith;
    const Type type = has_state ? term.type()[0] : term.type();
    if (type.holds_function()) fail_unresolved_function(term);

    Terms lets;
    Terms operands;
    for (const Term operand : term.operands().first(term.operands().size() - 1))
      operands.push_back(named(operand, lets));
    Terms sizes;
    for (std::size_t d = 0; d < rank_of(type); ++d)
      sizes.push_back(checked_size(operands[d], term.position(), lets));
    const Term tensor = named(module_.call(Primitive::Allocate, type, sizes, term.position()), lets);
    if (!has_state) {
      const Term loops = unless_empty(sizes, fill(term.body(), tensor, sizes, 0));
      return graph_.after(lets, module_.after(loops, tensor));
    }
    const Term state = named(fill_with(term.body(), tensor, sizes[0], operands[1]), lets);
    return graph_.after(lets, graph_.tuple({tensor, state}));
  }

  std::size_t expanded = 0;

 private:
  Term named(Term value, Terms& lets) {
    if (value.is_atom()) return value;
    const Term variable = module_.temporary(value.type());
    lets.push_back(graph_.let(variable, value, variable));
    return variable;
  }

  Term checked_size(Term size, Position at, Terms& lets) {
    if (!size.is(Kind::Literal) || size.integer() < 0)
      named(module_.call(Primitive::Extent, size.type(), {size}, at), lets);
    return size;
  }

  // The elements from `from` on, if the index is that plus the counter.
  Term start_of(Term index, Term counter) {
    if (index == counter) return graph_.integer(0);
    for (std::size_t i = 0; i < 2 && index.primitive() == Primitive::Add; ++i) {
      if (index[i] == counter && is_fixed(index[1 - i], counter)) return index[1 - i];
    }
    return {};
  }

  static bool is_fixed(Term term, Term counter) {
    return term.is_total() && !term.is_costly() && !term.uses(counter).any;
  }

  Term slice(Term build) {
    const Term read = build.body().body();
    if (build.primitive() != Primitive::Build || !build.type().is(TypeKind::Tensor) ||
        build.type().rank() != 1 || read.primitive() != Primitive::Index || read.operands().size() < 2 ||
        !is_trivial(read.body()) || !read.body().type().is(TypeKind::Tensor) ||
        read.type().holds_function()) {
      return {};
    }
    const Term counter = build.body().binders()[0];
    Terms operands(read.operands().begin(), read.operands().end() - 2);
    const Term from = start_of(read[operands.size()], counter);
    if (!from || !std::ranges::all_of(operands, [&](Term index) { return is_fixed(index, counter); }))
      return {};
    const Term count = module_.call(Primitive::Extent, Type::integer(), {build[0]}, build.position());
    operands.insert(operands.end(), {from, count, read.body()});
    return module_.call(Primitive::Slice, build.type(), operands, read.position());
  }

  Term next(Term index) { return module_.call(Primitive::Add, index.type(), {index, graph_.integer(1)}); }
  Term is_below(Term index, Term size) { return module_.call(Primitive::Lt, Type::boolean(), {index, size}); }
  Term store(Terms indices, Term element, Term tensor) {
    indices.insert(indices.end(), {element, tensor});
    return module_.call(Primitive::Fill, Type::tuple({}), indices);
  }

  // The loop over one dimension, with those over the later ones inside it.
  Term fill(Term lambda, Term tensor, const Terms& sizes, std::size_t dimension) {
    const auto indices = lambda.binders();
    if (dimension == indices.size()) return store({indices.begin(), indices.end()}, lambda.body(), tensor);
    const Term index = indices[dimension];
    const Term label = graph_.label(Symbol("next"), {index});
    const Term turn =
        module_.after(fill(lambda, tensor, sizes, dimension + 1), graph_.jump(label, {next(index)}));
    return graph_.loop(label, {index}, {graph_.integer(0)},
                       graph_.branch(is_below(index, sizes[dimension]), turn, graph_.tuple({})), {},
                       lambda.position());
  }

  // Or the outer loops would still take their turns, and an empty tensor may have any number of rows.
  Term unless_empty(const Terms& sizes, Term loops) {
    for (std::size_t d = sizes.size(); d > 1; --d) {
      if (const Term size = sizes[d - 1]; !size.is(Kind::Literal) || size.integer() == 0)
        loops = graph_.branch(is_below(graph_.integer(0), size), loops, graph_.tuple({}));
    }
    return loops;
  }

  Term fill_with(Term lambda, Term tensor, Term size, Term start) {
    const Term state = lambda.binders()[0];
    const Term index = lambda.binders()[1];
    const Term label = graph_.label(Symbol("next"), {index, state});
    Terms lets;
    Term pair = lambda.body();
    for (; pair.is(Kind::Let); pair = pair[1]) lets.push_back(pair);
    if (!pair.is(Kind::Tuple)) pair = named(pair, lets);
    const auto part = [&](std::size_t i) {
      return named(pair.is(Kind::Tuple) ? pair[i] : graph_.get(pair, i), lets);
    };
    const Term element = part(0);
    const Term turn =
        module_.after(store({index}, element, tensor), graph_.jump(label, {next(index), part(1)}));
    return graph_.loop(label, {index, state}, {graph_.integer(0), start},
                       graph_.branch(is_below(index, size), graph_.after(lets, turn), state), {},
                       lambda.position());
  }

  Module& module_;
  Graph& graph_;
};

}  // namespace

std::size_t expand_builds(Module& module) {
  BuildExpander expander(module);
  for (Routine* routine : module.defined()) routine->lambda = expander.visit(routine->lambda);
  return expander.expanded;
}

}  // namespace rewrite::backend
