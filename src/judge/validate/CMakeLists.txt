assay_module(validate assay_judge assay_cpu assay_scene)
assay_sources(assay_validate all candidate_files.cpp recording.cpp validate.cpp verdict.cpp)
assay_sources(assay_validate pixels candidate.cpp tally.cpp)
assay_vectorize(assay_validate pixels)
