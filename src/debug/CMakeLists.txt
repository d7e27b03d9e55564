assay_module(debug assay_scene assay_cpu PkgConfig::image_libraries)
assay_sources(assay_debug all *.cpp text/*.cpp)
assay_sources(assay_debug pixels pixels/*.cpp)
assay_vectorize(assay_debug pixels)
assay_kernels(assay_debug probe_kernels ProbeKernels
  SOURCES kernels/probes.cpp kernels/traced_programs.cpp kernels/traced_executor.cpp SKIP sse4)
