// The primitives on tensors, and their bounds checks.
#include <algorithm>

#include "emit/writer.hpp"

namespace rewrite::emitter {

bool Writer::is_checked(const BoundsCheck& check) {
  return checked_.contains({check.call, check.dimension}) || ranges_.proves(check);
}

bool Writer::needs_check(Term call) {
  return !std::ranges::all_of(bounds_checks(call, unit_.convention),
                              [&](const BoundsCheck& check) { return is_checked(check); });
}

Code Writer::size(const Code& tensor, Type type, std::size_t dimension) {
  const std::string argument = type.rank() == 1 ? "" : std::to_string(dimension);
  return compose(fmt::format("{}.size({})", tensor.at_most(Precedence::Primary), argument), {tensor});
}

Code Writer::tensor_primitive(Term call, Codes operands) {
  const auto sizes = [&](const Codes& parts) {
    return parts.size() == 1
               ? parts[0]
               : compose(fmt::format("{}{{{}}}", runtime_.spell(call.type()), listed(parts)), parts);
  };
  switch (call.primitive()) {
    case Primitive::VecInit:
      return compose(fmt::format("{}{{{}}}", runtime_.spell(call.type()), listed(operands)), operands);
    case Primitive::Size: {
      const Type type = call[0].type();
      if (type.rank() > 1 && operands[0].depth > 0 && !is_trivial(call))
        spill(operands[0], call[0], Use::Borrow, out_.reserve());
      Codes parts;
      for (int d = 0; d < type.rank(); ++d)
        parts.push_back(size(operands[0], type, static_cast<std::size_t>(d)));
      return sizes(parts);
    }
    case Primitive::Extent: {
      const Terms terms = unit_.convention.arguments(call);
      for (std::size_t d = 0; d < terms.size(); ++d) {
        if (ranges_.bounds(terms[d]).low < 0)
          operands[d] = runtime_call("bounds", "check_size", {operands[d]}, call);
      }
      return sizes(operands);
    }
    case Primitive::InBounds:
      for (const BoundsCheck& check : bounds_checks(call, unit_.convention)) {
        if (is_checked(check)) continue;
        const Codes pair{operands[check.dimension], operands[operands.size() / 2 + check.dimension]};
        out_.add(runtime_call("bounds", "check_index", pair, call).text + ";");
      }
      return {"true"};
    case Primitive::Index: {
      const std::string tensor = operands.back().at_most(Precedence::Primary);
      const std::string index = listed({operands.data(), operands.size() - 1});
      const bool flat = operands.size() == 2;
      if (!needs_check(call))
        return compose(tensor + (flat ? "[" + index + "]" : "(" + index + ")"), operands);
      Code code = compose(
          fmt::format("{}.at({}, {})", tensor, flat ? index : "{" + index + "}", where(call).text), operands);
      code.traps = true;
      return code;
    }
    default: fail(call.position(), "`{}` cannot be written as C++", call.callee().name.text());
  }
}

// `set`, `$push` and `$extend` are statements on a variable, which is a copy unless this is the tensor's last
// use.
Code Writer::update(Term call, std::string_view hint) {
  const bool pushes = call.primitive() != Primitive::Set;
  Terms terms = unit_.convention.arguments(call);
  const bool reorders = pushes && terms[0].is_total();
  if (reorders) std::swap(terms[0], terms[1]);
  const std::size_t position = pushes && !reorders ? 0 : terms.size() - 1;
  Codes operands = evaluate({.terms = terms,
                             .keeps = [&](std::size_t i) { return i + 2 >= terms.size(); },
                             .may_set = true,
                             .in_place = position + 1 == terms.size()});
  Code tensor = operands[position];
  operands.erase(operands.begin() + static_cast<std::ptrdiff_t>(position));
  if (tensor.variable.empty()) {
    const std::string name = names_.unique(readable_name(hint.empty() ? "t" : hint));
    declare(out_.reserve(), runtime_.spell(call.type()), name, tensor);
    tensor = result(name, call.type());
  }
  const std::string& element = operands.back().text;
  if (pushes) {
    out_.add(fmt::format("{}.{}({});", tensor.variable,
                         call.primitive() == Primitive::Push ? "push" : "extend", element));
  } else {
    const Update update{out_.reserve(), tensor.variable,
                        fmt::format("{{{}}}, {}{}", listed({operands.data(), operands.size() - 1}), element,
                                    needs_check(call) ? ", " + where(call).text : ""),
                        innermost_ != nullptr && innermost_->block == block_ && innermost_->jumps == 0};
    out_.fill(update.slot, {fmt::format("{}.set({});", update.tensor, update.operands)});
    if (innermost_ != nullptr) innermost_->updates.push_back(update);
  }
  return tensor;
}

// Whether all of its costly work is to fill tensors that a `set` may go on to change.
bool Writer::only_fills(Term term) const {
  if (term.is(Kind::Tuple) || term.is(Kind::Let))
    return std::ranges::all_of(term.operands(),
                               [&](Term part) { return !part.is_costly() || only_fills(part); });
  return is_build(term) && !term.body().body().is_costly() && ownership_.may_be_set(term.type());
}

// Tensors that are the same at every call, and that cost more than the copy which a `set` would make.
bool Writer::is_computed_table(Term term) const {
  const Type type = term.type();
  if (!type.holds_tensor() || type.holds_function() || !term.is_costly() || !term.is_pure() ||
      !term.free_variables().empty()) {
    return false;
  }
  const Term entry = unit_.options.entry;
  const bool runs_once =
      in_table_ || (entry && (&routine_ == &unit_.entry() ||
                              (entry.is(Kind::Call) && &entry.callee() == routine_.function)));
  return !runs_once && !only_fills(term) && !contents_of_table(term);
}

Code Writer::computed_table(Term term) {
  in_table_ = true;
  const Code make = closure(unit_.program.graph.lambda({}, term), true, "make_table");
  in_table_ = false;
  Code code = runtime_call("remembered", "remembered", {{make.text}});
  code.traps = !term.is_total();
  return code;
}

// A reusable tensor is never kept, so in a loop one buffer can serve every iteration.
Code Writer::build(Term call, std::string_view hint, bool reusable) {
  if (call.type().holds_function()) fail_unresolved_function(call);
  if (is_computed_table(call)) return computed_table(call);
  Terms extents = unit_.convention.arguments(call);
  const Term element = extents.back();
  extents.pop_back();
  Codes sizes;
  {
    const Liveness::Frame frame(liveness_);
    liveness_.push(element);
    sizes = evaluate({extents});
  }
  const std::string name = names_.unique(readable_name(hint.empty() ? "result" : hint));
  const std::string type = runtime_.spell(call.type());
  const std::string arguments = fmt::format("{{{}}}, {}", listed(sizes), where(call).text);
  if (reusable && buffers_ && !call.type().element().holds_tensor()) {
    out_.fill(*buffers_, {fmt::format("{} {};", type, name)});
    out_.add(fmt::format("{}.reuse({});", name, arguments));
  } else {
    out_.add(fmt::format("auto {} = {}::of_size({});", name, type, arguments));
  }
  const Liveness::Frame frame(liveness_);
  liveness_.push_barrier();
  fill(call, name, 0, "");
  return result(name, call.type());
}

// The loop over one dimension, with those over the later ones inside it.
void Writer::fill(Term call, const std::string& tensor, std::size_t dimension, const std::string& indices) {
  const Term element = call.body();
  const std::size_t rank = element.binders().size();
  if (dimension == rank)
    return deliver(element.body(), {Target::Kind::Assign, fmt::format("{}.slot({})", tensor, indices)});

  const Term index = element.binders()[dimension];
  const auto end = [&] { return size({tensor}, call.type(), dimension); };
  const auto assume = [&] { ranges_.assume_index(index, unit_.convention.arguments(call)[dimension]); };
  in_loop([&] {
    if (dimension + 1 == rank)
      hoist_checks({index, unit_.program.graph.integer(0), element.body()}, assume, end);
    const Block block(*this);
    const std::string name = name_for(index);
    introduce(index, name, false);
    assume();
    out_.add({.text = fmt::format("for (Int {0} = 0; {0} < {1}; ++{0}) {{", name, end().text),
              .declares = {{name, std::string::npos}}});
    fill(call, tensor, dimension + 1, indices + (dimension == 0 ? "" : ", ") + name);
    out_.add("}");
  });
}

void Writer::hoist_checks(CountedLoop loop, const std::function<void()>& assume,
                          const std::function<Code()>& end) {
  if (!unit_.options.hoist_checks) return;
  if (!loop.is_invariant) loop.is_invariant = [&](Term variable) { return locals_.contains(variable.id()); };
  const Ranges::Mark before = ranges_.mark();
  assume();
  const auto checks = hoistable_checks(loop, unit_.program.graph, flow_, ranges_, unit_.convention);
  ranges_.restore(before);

  const Liveness::Frame frame(liveness_);
  liveness_.push_barrier();
  Codes indices;
  for (const auto& [check, first, stride, limit] : checks) {
    checked_.emplace(check.call, check.dimension);
    if (!first) continue;
    Codes parts = evaluate({{first, stride, limit}});
    if (limit.type().is(TypeKind::Tensor)) parts[2] = size(parts[2], limit.type(), check.dimension);
    indices.push_back({fmt::format("rt::Indices{{{}, {}}}", listed(parts), where(check.call).text)});
  }
  if (indices.empty()) return;
  indices.insert(indices.begin(), {value(loop.start), end()});
  out_.add(runtime_call("bounds", "check_indices", indices).text + ";");
}

}  // namespace rewrite::emitter
