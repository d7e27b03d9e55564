assay_module(cpu assay_pipeline assay_spirv_execute)
assay_sources(assay_cpu all cpu_backend.cpp envelope_renderer.cpp)
assay_vectorize(assay_cpu all)
assay_kernels(assay_cpu render_kernels RenderKernels
  SOURCES kernels/runner.cpp kernels/textures.cpp kernels/programs.cpp kernels/executor.cpp)
assay_kernels(assay_cpu envelope_kernels EnvelopeKernels SKIP sse4
  SOURCES kernels/envelope_runner.cpp kernels/envelope_textures.cpp kernels/envelope_programs.cpp
    kernels/envelope_executor.cpp)
