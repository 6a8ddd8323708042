#include "command.hpp"

namespace rewrite::command {
namespace {

class Graph : public Command {
 public:
  Graph() : Command("graph", "Write the graph as Graphviz DOT") {}

  void declare(Flags& flags) override {
    declare_files(flags);
    declare_output(flags);
    declare_until(flags, options_.until);
    declare_arguments(flags);
    flags.flag("--egraph", "Draw the e-graph of `saturate`, or of the phase that --until names",
               options_.egraph);
    flags.count("--max-drawn", "Nodes of the e-graph to draw", options_.drawn_nodes);
    declare_optimising(flags);
  }

 private:
  Result execute() override { return graph(job, options_); }

  GraphOptions options_;
};

}  // namespace

std::unique_ptr<Command> graph_command() { return std::make_unique<Graph>(); }

}  // namespace rewrite::command
