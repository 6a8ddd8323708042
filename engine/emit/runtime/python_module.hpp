#ifndef REWRITE_RUNTIME_PYTHON_MODULE
#define REWRITE_RUNTIME_PYTHON_MODULE

#include <unistd.h>

#include <cstdio>
#include <tuple>

#include "depth.hpp"
#include "python_arguments.hpp"

#pragma GCC visibility push(hidden)
namespace rewrite::runtime::python {

// Python and C each have a buffer for standard output.
inline void flush_python_output() {
  const py::handle output = PySys_GetObject("stdout");
  if (output && py::hasattr(output, "flush")) output.attr("flush")();
}

// While it lives, Python's other threads run.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  ~Unlocked() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      // Python is exiting, and ends this daemon thread by unwinding it. Leaving here would abort the process.
      for (;;) pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

// One function of the program's, at one type.
class Overload {
 public:
  template <class Result, class... Parameters>
  Overload(const char* signature, std::vector<const char*> parameters, bool may_print,
           Result (*function)(Parameters&...))
      : signature(signature),
        parameters_(std::move(parameters)),
        may_print_(may_print),
        function_(reinterpret_cast<void (*)()>(function)),
        run_(&Overload::run<Result, Parameters...>) {}

  // Null if the arguments do not fit, and then `problem` says why.
  py::object call(const py::args& positional, const py::kwargs& named, Kinds kinds,
                  std::string& problem) const {
    std::vector<py::handle> given(positional.begin(), positional.end());
    problem = bind(given, named);
    return problem.empty() ? (this->*run_)(given.data(), kinds, problem) : py::object();
  }

  const char* signature;

 private:
  // Puts the named arguments in their places, or says what is wrong.
  std::string bind(std::vector<py::handle>& given, const py::kwargs& named) const {
    if (given.size() > parameters_.size()) {
      return "too many arguments: expected " + std::to_string(parameters_.size()) + ", got " +
             std::to_string(given.size());
    }
    given.resize(parameters_.size());
    for (const auto& [key, value] : named) {
      const std::string name = py::str(key);
      const auto place =
          std::size_t(std::find(parameters_.begin(), parameters_.end(), name) - parameters_.begin());
      if (place == given.size()) return "no parameter is named '" + name + "'";
      if (given[place]) return "argument " + name + " is given twice";
      given[place] = value;
    }
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (!given[i]) return std::string("argument ") + parameters_[i] + " is missing";
    }
    return "";
  }

  template <class Result, class... Parameters>
  py::object run(const py::handle* given, Kinds kinds, std::string& problem) const {
    Reader reader(kinds);
    std::tuple<Parameters...> operands;
    std::size_t next = 0;
    if (!std::apply([&](auto&... operand) { return (reader.read(given[next++], operand) && ...); },
                    operands)) {
      problem = std::string("argument ") + parameters_[next - 1] + reader.problem();
      return {};
    }
    if (may_print_) flush_python_output();
    return to_python([&] {
      const Unlocked unlocked;
      const std::unique_ptr<std::FILE, int (*)(std::FILE*)> flushed(may_print_ ? stdout : nullptr,
                                                                    std::fflush);
      return std::apply(reinterpret_cast<Result (*)(Parameters&...)>(function_), operands);
    }());
  }

  std::vector<const char*> parameters_;
  bool may_print_;
  void (*function_)();  // run_ knows its type
  py::object (Overload::*run_)(const py::handle*, Kinds, std::string&) const;
};

// pybind11's own choice of an overload cannot say which argument is wrong, or why.
inline py::object call_first_fitting(const std::vector<Overload>& overloads, const py::args& positional,
                                     const py::kwargs& named) {
  std::string problem;
  std::string problems;
  if (overloads.size() > 1) {
    for (const Overload& overload : overloads) {
      if (py::object result = overload.call(positional, named, Kinds::Same, problem)) return result;
    }
  }
  for (const Overload& overload : overloads) {
    if (py::object result = overload.call(positional, named, Kinds::Widened, problem)) return result;
    problems += (overloads.size() == 1 ? "" : "\n  ") + problem + ", in " + overload.signature;
  }
  throw py::type_error(overloads.size() == 1 ? problems : "no overload fits:" + problems);
}

[[noreturn]] inline void raise_trap(py::handle type, const Trap& trap) {
  // A file's name may be any bytes.
  const auto decoded = [](const char* text) { return py::bytes(text).attr("decode")("utf-8", "replace"); };
  const py::object exception = type(decoded(trap.what()));
  exception.attr("position") = decoded(trap.position());
  PyErr_SetObject(type.ptr(), exception.ptr());
  throw py::error_already_set();
}

class Module {
 public:
  explicit Module(py::module_ module)
      : module_(std::move(module)), trap_(py::exception<Trap>(module_, "Trap", PyExc_RuntimeError)) {
    trap_.attr("__doc__") =
        "A failed assert, an index out of range or the like, at `position` in the program.";
    options_.disable_function_signatures();
  }

  void define(const char* name, const char* documentation, std::vector<Overload> overloads) {
    const auto call = [overloads = std::move(overloads), type = trap_](const py::args& positional,
                                                                       const py::kwargs& named) {
      try {
        return call_first_fitting(overloads, positional, named);
      } catch (const OutOfMemory& trap) {
        raise_trap(PyExc_MemoryError, trap);
      } catch (const TooDeep& trap) {
        raise_trap(PyExc_RecursionError, trap);
      } catch (const Trap& trap) {
        raise_trap(type, trap);
      }
    };
    module_.def(name, call, documentation);
  }
  void alias(const char* alias, const char* name) { module_.attr(alias) = module_.attr(name); }

 private:
  py::module_ module_;
  py::object trap_;
  py::options options_;
};

}  // namespace rewrite::runtime::python
#pragma GCC visibility pop

#endif
