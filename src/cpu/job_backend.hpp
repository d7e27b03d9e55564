// The CPU backend with a draw's two halves apart, so that a debugger can change the job between them.
#pragma once

#include "cpu/cpu_backend.hpp"
#include "pipeline/draw_job.hpp"

namespace assay {

class JobBackend : public Backend {
 public:
  /// Holds until the next create, swap or write.
  virtual DrawJob job_for(const Draw& draw) = 0;
  virtual void run(const DrawJob& job) = 0;
};

std::unique_ptr<JobBackend> make_job_backend(const CpuOptions& options);

}  // namespace assay
