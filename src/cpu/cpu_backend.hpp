// The reference renderer.
#pragma once

#include <memory>

#include "frame/backend.hpp"
#include "number/simd.hpp"

namespace assay {

/// Only `profile` changes pixels.
struct CpuOptions {
  Profile profile = Profile::ideal;
  Simd simd = available_simd().front();
  int threads = 0;  // 0 means every core
};

std::unique_ptr<Backend> make_cpu_backend(const CpuOptions& options);

}  // namespace assay
