assay_module(pipeline assay_frame)
assay_sources(assay_pipeline all *.cpp nvidia/*.cpp)
