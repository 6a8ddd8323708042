#pragma once

#include "rewrite/job.hpp"

namespace rewrite::lsp {

// Is a language server on standard input and output until the client has done, and says whether that shut it
// down first. The job's files are read with every document. It forks, so the process must have no other
// thread.
bool serve(const Job& job);

}  // namespace rewrite::lsp
