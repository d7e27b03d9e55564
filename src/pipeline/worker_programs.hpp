// One thread's programs for some draws, each made when it is first needed.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "pipeline/program.hpp"

namespace assay {

template <Exact F>
class WorkerPrograms {
 public:
  using Make = std::function<std::unique_ptr<Program<F>>(std::size_t draw)>;

  WorkerPrograms(std::size_t draws, const Make& make) : programs_(draws), make_(make) {}

  Program<F>& operator[](std::size_t draw) {
    if (!programs_[draw]) programs_[draw] = make_(draw);
    return *programs_[draw];
  }

 private:
  std::vector<std::unique_ptr<Program<F>>> programs_;
  const Make& make_;
};

}  // namespace assay
