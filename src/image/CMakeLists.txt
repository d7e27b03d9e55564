assay_module(image assay_number)
assay_sources(assay_image all *.cpp)
