assay_module(pipeline assay_frame)
assay_sources(assay_pipeline all *.cpp nvidia/*.cpp)
assay_sources(assay_pipeline envelope envelope/*.cpp)
assay_vectorize(assay_pipeline envelope)
