#include "embed/exporter.hpp"
#include "embed/lease.hpp"
#include "pipeline/legality.hpp"

namespace rewrite::inline v1 {
namespace {

using embed::Worker;

// `change` is handed a worker and a Lambda, and gives another over the same variables.
template <class Change>
Outcome<Expr> changed(Engine::Pool& pool, const Expr& expr, const Change& change) {
  return embed::unless_out_of_memory([&] {
    embed::Lease lease(pool);
    embed::Importer& importer = lease.importer();
    return lease.attempt([&] {
      const Term result = change(lease.worker(), importer.closed(importer.import(expr)));
      return embed::Exporter(importer).expr(result.body());
    });
  });
}

// The defs that it calls stay as they are written, so no call leaves a trace on the next.
Term through_steps(const Program& program, Optimiser& optimiser, Term lambda) {
  for (const Step& step : optimiser.plan().steps) {
    lambda = optimiser.apply(step, lambda, nullptr, nullptr);
    check_legal(program, step, lambda.body());
  }
  return lambda;
}

}  // namespace

Outcome<Engine> Engine::load(const Job& job, const std::vector<Callable>& callables) {
  return embed::unless_out_of_memory([&] {
    const auto pool = std::make_shared<Pool>(job);
    Outcome<Engine> outcome;
    on_large_stack([&] { outcome.diagnostics = pool->load(callables); });
    if (std::ranges::count(outcome.diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity) == 0)
      outcome.value = Engine(pool);
    return outcome;
  });
}

Outcome<Expr> Engine::check(const Expr& expr) const {
  return changed(*pool_, expr, [](Worker& /*worker*/, Term lambda) { return lambda; });
}

Outcome<Expr> Engine::simplify(const Expr& expr) const {
  return changed(*pool_, expr, [](Worker& worker, Term lambda) {
    return through_steps(worker.program(), worker.simplifier(), lambda);
  });
}

Outcome<Expr> Engine::saturate(const Expr& expr) const {
  return changed(*pool_, expr, [](Worker& worker, Term lambda) {
    return through_steps(worker.program(), worker.saturator(), lambda);
  });
}

Outcome<Expr> Engine::optimise(const Expr& expr, const std::string& until) const {
  return changed(*pool_, expr, [&](Worker& worker, Term lambda) {
    return through_steps(worker.program(), worker.optimiser(until), lambda);
  });
}

}  // namespace rewrite::inline v1
