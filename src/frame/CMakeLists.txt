assay_module(frame assay_image)
assay_sources(assay_frame all *.cpp)
