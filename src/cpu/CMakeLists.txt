assay_module(cpu assay_pipeline)
assay_sources(assay_cpu all cpu_backend.cpp)
assay_vectorize(assay_cpu all)
assay_kernels(assay_cpu render_kernels RenderKernels
  SOURCES kernels/runner.cpp kernels/textures.cpp kernels/programs.cpp)
